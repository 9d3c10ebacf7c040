export { isIgnored, listChanges, listTracked, literalPath, type Change } from './queries.ts'
export { runGit, splitNames } from './run.ts'
