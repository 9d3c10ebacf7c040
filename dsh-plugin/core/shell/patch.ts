import type { Effects } from './effects.ts'

interface PatchedFile {
  action: 'add' | 'update' | 'delete'
  path: string
  movesTo?: string
  added: string[]
  removed: string[]
}

const HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.*)/s
const ACTIONS = { 'Add File': 'add', 'Update File': 'update', 'Delete File': 'delete' } as const
const NO_FILE = '/dev/null'

const diffPath = (line: string): string =>
  line
    .slice(4)
    .replace(/\t.*/, '')
    .replace(/^[ab]\//, '')

/** The files of an `apply_patch` text or a unified diff. Lines that it does not know are context. */
export function parsePatch(text: string): PatchedFile[] {
  const files: PatchedFile[] = []
  const open = (action: PatchedFile['action'], path: string): void =>
    void files.push({ action, path, added: [], removed: [] })
  const lines = text.split(/\r?\n/)
  // There, an added line may well start with two more plus signs.
  const isUnified = !lines.some((line) => HEADER.test(line))
  for (let index = 0; index < lines.length; index++) {
    const [line = '', next = ''] = lines.slice(index, index + 2)
    const file = files.at(-1)
    const [, header, path = ''] = HEADER.exec(line) ?? []
    if (header === 'Move to') Object.assign(file ?? {}, { movesTo: path.trim() })
    else if (header) open(ACTIONS[header as keyof typeof ACTIONS], path.trim())
    else if (isUnified && line.startsWith('--- ') && next.startsWith('+++ ')) {
      const [from, to] = [diffPath(line), diffPath(next)]
      open(from === NO_FILE ? 'add' : to === NO_FILE ? 'delete' : 'update', to === NO_FILE ? from : to)
      index++
    } else if (line.startsWith('+')) file?.added.push(line.slice(1))
    else if (line.startsWith('-')) file?.removed.push(line.slice(1))
  }
  return files
}

/** What applying a patch does to files. */
export function patchEffects(text: string, resolve: (path: string) => string): Pick<Effects, 'writes' | 'deletions'> {
  const files = parsePatch(text)
  return {
    writes: files
      .filter(({ action }) => action !== 'delete')
      .map(({ action, path, movesTo, added, removed }) => ({
        path: resolve(movesTo ?? path),
        content: added.join('\n'),
        authored: true,
        replaces: action === 'update' ? removed.join('\n') : undefined,
      })),
    deletions: files
      .filter(({ action, movesTo }) => action === 'delete' || movesTo)
      .map(({ path }) => ({ path: resolve(path), recursive: false })),
  }
}
