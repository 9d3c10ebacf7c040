import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const MAX_BYTES = 16 * 1024 * 1024
const OCCASIONS = ['startup', 'resume', 'clear', 'compact'] as const

const upTo = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most))
const paths = v.array(v.pipe(v.string(), v.trim(), v.nonEmpty()))

/** Whether a path, as written, stays below the folder that it is relative to. */
const staysInside = (path: string): boolean => !/^([~\\/]|[a-z]:)|(^|[\\/])\.\.($|[\\/])/i.test(path)

// A project may only add files. Any other key would let it silence the user's own global imports.
export const imports = {
  files: setting({
    schema: paths,
    default: [],
    adds: true,
    doc: () =>
      t('Files to give the agent before the imports, relative to the project. A project may name only its own files.'),
    projectMay: (files) => files.every(staysInside),
  }),
  scanImports: setting({
    schema: v.boolean(),
    default: true,
    doc: () => t('Whether to follow @path imports. When it is off, only `files` load.'),
  }),
  instructionFiles: setting({
    schema: v.pipe(paths, v.maxLength(32)),
    default: ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md'],
    doc: () => t('The instruction files whose imports load, in each folder from the project root to the session.'),
  }),
  maxDepth: setting({
    schema: upTo(100),
    default: 5,
    doc: () => t('How many hops of imports load.'),
  }),
  maxFileBytes: setting({
    schema: upTo(MAX_BYTES),
    default: 65_536,
    doc: () => t('The most bytes that one imported file gives. A longer file is cut, with a note.'),
  }),
  maxTotalBytes: setting({
    schema: upTo(MAX_BYTES),
    default: 131_072,
    doc: () => t('The budget in bytes for all imported files. A file that does not fit is skipped, with a note.'),
  }),
  injectOn: setting({
    schema: v.array(v.picklist(OCCASIONS)),
    default: [...OCCASIONS],
    doc: () => t('When the imports are added to a session that lacks them: startup, resume, clear, compact.'),
  }),
  template: setting({
    schema: v.pipe(v.string(), v.trim()),
    default: '',
    doc: () => t('Your own words around the imported files, for which `content` in double braces stands.'),
  }),
  allowOutside: setting({
    schema: paths,
    default: [],
    adds: true,
    doc: () => t('Files and folders outside a project that it may import. Key stores are never imported.'),
  }),
}
