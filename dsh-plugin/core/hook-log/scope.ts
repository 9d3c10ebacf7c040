import { isInside } from '../paths/index.ts'
import type { Header } from './rows.ts'

/** The folders whose sessions are wanted. Undefined means all. */
export type Scope = string[] | undefined

/** A project's folder name is lossy, so the header decides. */
export const inScope = (header: Pick<Header, 'cwd'> | undefined, scope: Scope): boolean =>
  !scope || scope.some((folder) => header?.cwd !== undefined && isInside(header.cwd, folder))
