// Everything that can be wrong with an import: the message for people, and the note for the model.
import { formatBytes, t } from '../text/index.ts'
import type { NotText } from './source.ts'
import type { ImportNode, ProblemCode, Severity } from './types.ts'

export interface Finding {
  code: ProblemCode
  message: string
  note?: string
}

const ERRORS: ProblemCode[] = ['missing', 'outside-project', 'secret-file', 'not-text', 'missing-section']

const severityOf = (code: ProblemCode): Severity =>
  ERRORS.includes(code) ? 'error' : code === 'duplicate' ? 'information' : 'warning'

export function addProblem(node: ImportNode, { code, message }: Finding): void {
  node.problems.push({ code, severity: severityOf(code), ...node.from, message })
}

/** Records the finding that decides what becomes of a node. */
export function settle(node: ImportNode, finding: Finding): void {
  node.status = finding.code
  node.note = finding.note
  addProblem(node, finding)
}

export const missing = (label: string): Finding => ({
  code: 'missing',
  message: t('{0} does not exist.', label),
  note: 'there is no such file',
})

export const outsideProject = (label: string): Finding => ({
  code: 'outside-project',
  message: t('{0} is outside the project. To import it, add it to imports.allowOutside in your own settings.', label),
  note: 'not given, since it is outside the project',
})

export const secretFile = (label: string): Finding => ({
  code: 'secret-file',
  message: t('{0} is a key store or part of .git, and is never imported.', label),
  note: 'withheld, since it may hold credentials',
})

export function notText(label: string, { cause, detail = '' }: NotText): Finding {
  const messages = {
    binary: t('{0} is not text: it holds a NUL byte.', label),
    encoding: t('{0} is not UTF-8. It may be in an older encoding such as GBK: save it as UTF-8.', label),
    'unmarked-utf16': t('{0} looks like UTF-16 without a byte order mark: save it as UTF-8.', label),
    special: t('{0} is a device, pipe or socket, not a text file.', label),
    unreadable: t('{0} cannot be read ({1}).', label, detail),
  }
  return { code: 'not-text', message: messages[cause], note: 'not given, since it cannot be read as text' }
}

export const missingSection = (label: string, section: string, searchedBytes?: number): Finding => ({
  code: 'missing-section',
  message: searchedBytes
    ? t('{0} has no heading "{1}" in its first {2}.', label, section, formatBytes(searchedBytes))
    : t('{0} has no heading "{1}".', label, section),
  note: 'the file has no such heading',
})

export const folder = (label: string): Finding => ({
  code: 'folder',
  message: t('{0} is a folder. Import its files one by one.', label),
  note: 'not given, since it is a folder',
})

export const caseMismatch = (label: string): Finding => ({
  code: 'case-mismatch',
  message: t('On disk this is spelled {0}. With other letter case, tools on Linux do not find it.', label),
})

export const duplicate = (label: string): Finding => ({
  code: 'duplicate',
  message: t('{0} is already imported. The agent gets it once.', label),
})

export const cycle = (label: string): Finding => ({
  code: 'cycle',
  message: t('{0} leads back to this file. The agent gets each file once.', label),
})

export const tooDeep = (label: string, maxDepth: number): Finding => ({
  code: 'too-deep',
  message: t('{0} is skipped: it is more than {1} imports deep (imports.maxDepth).', label, maxDepth),
  note: 'not given, since it is nested too deeply; read it if you need it',
})

export const truncated = (label: string, size: number, limit: number): Finding => ({
  code: 'truncated',
  message: t(
    '{0} is cut after {1} (imports.maxFileBytes). The file has {2}.',
    label,
    formatBytes(limit),
    formatBytes(size),
  ),
  note: 'only its start is given; read the file for the rest',
})

export const OVER_BUDGET_NOTE = 'not given, since the import budget is spent; read it if you need it'

export const overBudget = (label: string, bytes: number, left: number): Finding => ({
  code: 'over-budget',
  message: t(
    '{0} is skipped: it needs {1}, and {2} of the budget is left (imports.maxTotalBytes).',
    label,
    formatBytes(bytes),
    formatBytes(left),
  ),
  note: OVER_BUDGET_NOTE,
})

export const tooMany = (limit: number): Finding => ({
  code: 'over-budget',
  message: t('This import and all later ones are skipped: at most {0} are followed.', limit),
  note: 'not given, nor any later import, since there are too many',
})

export type NotLoadedCause = 'utf16' | 'too-large' | 'misspelled' | 'dropped' | 'cut'

export function notLoaded(label: string, cause: NotLoadedCause): Finding {
  const messages = {
    utf16: t('DSH does not load {0}, since it is UTF-16: save it as UTF-8.', label),
    'too-large': t('DSH does not load {0}, since it is larger than 1 MiB.', label),
    misspelled: t('DSH does not load {0}: it looks for AGENTS.md and CLAUDE.md in exactly that letter case.', label),
    dropped: t('DSH drops {0}: the instruction files pass its own limit of 64 KiB, and the broadest go first.', label),
    cut: t('DSH cuts {0} at its own limit of 64 KiB. Move some of it into an imported file.', label),
  }
  // DSH tells the model itself about its budget.
  const silent = cause === 'utf16' || cause === 'too-large'
  return {
    code: 'not-loaded',
    message: messages[cause],
    note: silent ? 'DSH could not load this instruction file' : undefined,
  }
}
