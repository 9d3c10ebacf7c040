// What a script would do. Paths are absolute unless they start with a mark, and may hold patterns and marks.
import type { Platform } from '../paths/index.ts'

export type Dialect = 'bash' | 'powershell' | 'cmd'

export interface Command {
  /** In lower case, without its folder, version or Windows extension. */
  program: string
  args: string[]
  cwd: string
  /** As it was typed. */
  source: string
  /** It runs in the background, or under a time limit. */
  detached: boolean
  /** The script file that it was read from. */
  script?: string
  /** The package script that it was read from. */
  packageScript?: string
  /** It runs a package script of this name, whose text was not found. */
  unresolvedScript?: string
}

export interface Write {
  command?: Command
  path: string
  /** As much of the new text as is known. */
  content: string
  /** The agent typed the text; a program did not produce it. */
  authored: boolean
  /** The text that an edit replaces. */
  replaces?: string
  copyOf?: string
}

export interface Deletion {
  command?: Command
  /** A closing slash is kept, since it makes the deletion go through a link. */
  path: string
  recursive: boolean
}

export interface Move {
  command?: Command
  from: string[]
  to: string
}

export interface Effects {
  commands: Command[]
  writes: Write[]
  deletions: Deletion[]
  moves: Move[]
  /** Folders that the script makes or checks for. */
  folders: string[]
  /** Why a part could not be followed, and in which script file. */
  gaps: { why: string; script?: string }[]
}

export const noEffects = (): Effects => ({ commands: [], writes: [], deletions: [], moves: [], folders: [], gaps: [] })

/** The computer that a script would run on. Tracing only ever reads from it. */
export interface Machine {
  platform: Platform
  home: string
  temp: string
  variable(name: string): string | undefined
  /** Undefined when the path holds no text file. */
  readText(path: string): string | undefined
  isMissing(path: string): boolean
  isFolder(path: string): boolean
  realPath(path: string): string
  projectRoot(folder: string): string | undefined
}

/** What a persistent shell remembers between commands. */
export interface ShellState {
  cwd: string
  /** Each variable's possible values, or its elements. */
  variables: Map<string, string[]>
  exported: Set<string>
  /** Where the shell still is if its last `cd`, to a folder that is missing now, fails. */
  strandedIn?: string
}
