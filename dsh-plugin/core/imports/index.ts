export { resolveImports, type ImportedFile, type ImportProblem, type Resolution } from './resolve.ts'
export { formatImportPath } from './path-syntax.ts'
