import type { ImportNode, ImportProblem } from '../../dsh-plugin/core/imports/index.ts'

export interface Row {
  /** Its place in the order of loading. */
  id: number
  label: string
  status: ImportNode['status']
  /** Absent when it gives the model no content. */
  bytes?: number
  nestedBytes: number
  masked?: boolean
  /** Whether an `@path` names it. */
  imported: boolean
  problem?: ImportProblem
  children: Row[]
}

export interface View {
  folder: string
  text: string
  used: number
  budget: number
  tokens: number
  rows: Row[]
}

/** `open` goes to a row's file, and `reveal` to the line that imports it. */
export type Request = { kind: 'ready' } | { kind: 'copy' } | { kind: 'open' | 'reveal'; id: number }

export type Send = (request: Request) => void
