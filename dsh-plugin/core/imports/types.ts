import type { SettingsProblem } from '../config/index.ts'

export type FileKind = 'file' | 'folder' | 'special' | 'missing'

export type Severity = 'error' | 'warning' | 'information'

export type ProblemCode =
  | 'missing'
  | 'outside-project'
  | 'secret-file'
  | 'not-text'
  | 'missing-section'
  | 'cycle'
  | 'too-deep'
  | 'truncated'
  | 'over-budget'
  | 'folder'
  | 'case-mismatch'
  | 'not-loaded'
  | 'duplicate'

/** Offsets into a text: the first character, and the one after the last. */
export type Span = [start: number, end: number]

/** Lines and columns count from 1. */
export interface Place {
  file: string
  line: number
  column: number
  length: number
}

export interface ImportProblem extends Place {
  code: ProblemCode
  severity: Severity
  message: string
}

/** An instruction file, an entry of `imports.files`, or one `@path`. */
export interface ImportNode {
  /** Absolute, with links resolved. */
  path: string
  /** Absolute and spelled as on disk, but with links left in. */
  spelled: string
  kind: FileKind
  /** The name that the model sees, with any `#section`. */
  label: string
  /** `instructions` is a file that DSH loads itself. */
  status: 'instructions' | 'loaded' | ProblemCode
  /** The text that the model is given, and its size. */
  content?: string
  bytes: number
  /** Set when the file's own imports are followed: how far they may reach. */
  reach?: 'project' | 'anywhere'
  /** Whether credentials were masked in the content. */
  masked?: boolean
  /** Whether saving the file as UTF-8 would make it load. */
  misencoded?: boolean
  /** Why the model gets less than the whole file, in its words. */
  note?: string
  problems: ImportProblem[]
  from: Place
  /** The path as it was typed, from `@` up to any `#section`. */
  written?: string
  parent?: ImportNode
  children: ImportNode[]
  /** The node that already gave this content. */
  sameAs?: ImportNode
}

export interface Resolution {
  cwd: string
  projectRoot: string
  /** The message that a new session is given; empty when there is nothing to say. */
  text: string
  template: string
  budget: number
  used: number
  /** Every node, in the order of loading. */
  nodes: ImportNode[]
  problems: ImportProblem[]
  /** Mistakes in the settings files that leave an import setting at its default. */
  settingsProblems: SettingsProblem[]
}
