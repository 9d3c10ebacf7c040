// A model of DSH's own `agent-instructions` plugin with its default settings: which files it loads, and which it drops.
import { existsSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { expandHome, realPath, type Homes } from '../paths/index.ts'
import type { Disk, Entry } from './disk.ts'
import type { NotLoadedCause } from './findings.ts'
import type { NotText, Source } from './source.ts'

export const STOCK_NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
const MAX_FILE_BYTES = 1024 * 1024
const MAX_MESSAGE_BYTES = 65_536
/** The loader's wrapper and opening paragraph. */
const FRAME_BYTES = 37 + 235

export interface InstructionFile extends Entry {
  /** The name that was looked for. */
  name: string
  /** The name in DSH's message. */
  display: string
  global: boolean
  source: Source | NotText
  /** A twin equals an earlier file of its folder. DSH never looks for a file that is `unknown` to it. */
  fate: 'loaded' | 'twin' | 'unknown' | NotLoadedCause
}

/** The user's own instruction files. DSH reads the second from 0.2 on. */
function globalFiles(disk: Disk, { home, dshHome }: Homes): InstructionFile[] {
  const inFolder = (folder: string, usual: string, variable: string): InstructionFile[] => {
    const display = `${folder === join(home, usual) ? `~/${usual}` : variable}/AGENTS.md`
    return probe(disk, realPath(dirname(folder)), join(basename(folder), 'AGENTS.md'), display, true)
  }
  const agentsHome = resolve(expandHome(process.env.DSH_AGENTS_HOME?.trim() || '~/.agents', home))
  const files = [...inFolder(dshHome, '.dsh', '$DSH_HOME'), ...inFolder(agentsHome, '.agents', '$DSH_AGENTS_HOME')]
  return markTwins(files).filter(({ fate }) => fate !== 'twin')
}

function probe(disk: Disk, folder: string, below: string, display: string, global: boolean): InstructionFile[] {
  const [path, name] = [join(folder, below), global ? basename(below) : below]
  const entry = disk.find(path, folder)
  if (entry.kind !== 'file') return []
  const source = disk.read(entry, MAX_FILE_BYTES)
  let fate: InstructionFile['fate'] = 'loaded'
  if (!STOCK_NAMES.includes(name) || 'cause' in source) fate = 'unknown'
  else if (entry.spelled !== path && !existsSync(path)) fate = 'misspelled'
  else if (source.utf16) fate = 'utf16'
  else if (source.size > MAX_FILE_BYTES) fate = 'too-large'
  return [{ ...entry, name, display, global, source, fate }]
}

function markTwins(group: InstructionFile[]): InstructionFile[] {
  const seen = new Set<string>()
  for (const file of group.length > 1 ? group : []) {
    if (file.fate !== 'loaded') continue
    const text = (file.source as Source).text.trim()
    if (seen.has(text)) file.fate = 'twin'
    seen.add(text)
  }
  return group
}

/** Broader files are dropped until the rest fits, and the last one is cut if it alone does not. */
function applyBudget(files: InstructionFile[]): void {
  const kept = files.filter(({ fate }) => fate === 'loaded')
  const bytesOf = ({ display, source }: InstructionFile): number =>
    Buffer.byteLength(`\n\nInstructions from: ${display}\n\n`) + (source as Source).size
  let total = kept.reduce((sum, file) => sum + bytesOf(file), FRAME_BYTES)
  for (const [index, file] of kept.entries()) {
    if (total <= MAX_MESSAGE_BYTES) return
    file.fate = index === kept.length - 1 ? 'cut' : 'dropped'
    const listedAs = index
      ? `, ${file.display}`
      : `Workspace instruction budget 65536 bytes: omitted ${file.display}\n\n`
    total += Buffer.byteLength(listedAs) - bytesOf(file)
  }
}

function foldersDownTo(cwd: string, root: string): string[] {
  return cwd === root || dirname(cwd) === cwd ? [cwd] : [...foldersDownTo(dirname(cwd), root), cwd]
}

/** The instruction files of a session that starts in `cwd`, broadest first. */
export function startingFiles(
  disk: Disk,
  homes: Homes,
  root: string,
  cwd: string,
  moreNames: string[],
): InstructionFile[] {
  const globals = globalFiles(disk, homes)
  const names = [...new Set([...STOCK_NAMES, ...moreNames])]
  const inFolder = (folder: string): InstructionFile[] => {
    const [real, shown] = [realPath(folder), relative(root, folder)]
    return markTwins(names.flatMap((name) => probe(disk, real, name, join(shown, name), false)))
  }
  // A session in the DSH home finds the global file a second time.
  const isNew = ({ spelled }: InstructionFile): boolean => !globals.some((file) => file.spelled === spelled)
  const files = [...globals, ...foldersDownTo(cwd, root).flatMap(inFolder).filter(isNew)]
  applyBudget(files)
  return files
}

/**
 * Corrects the model by what a running DSH says it has loaded. It may have loaded nothing (a preset without the
 * loader), a file that was expected to be dropped, or deeper files, which are returned as `later`.
 */
export function reconcile(
  disk: Disk,
  root: string,
  expected: InstructionFile[],
  reported: string[],
): { starting: InstructionFile[]; later: InstructionFile[] } {
  const pending = new Map(reported.map((display) => [join(display), display]))
  const starting = expected.flatMap((file): InstructionFile[] => {
    if (pending.delete(join(file.display))) return [{ ...file, fate: file.fate === 'cut' ? 'cut' : 'loaded' }]
    const expectedInMessage = file.fate === 'loaded' || file.fate === 'cut'
    return expectedInMessage || (!reported.length && (file.fate === 'twin' || file.fate === 'dropped')) ? [] : [file]
  })
  const later = [...pending.values()].flatMap((display) =>
    probe(disk, realPath(dirname(join(root, display))), basename(display), display, false),
  )
  return { starting, later: later.map((file) => ({ ...file, fate: 'loaded' })) }
}
