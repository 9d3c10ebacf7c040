export { isIgnored, listChanges, listSubmodules, listTracked, literalPath, type Change } from './queries.ts'
export { runGit, splitNames } from './run.ts'
