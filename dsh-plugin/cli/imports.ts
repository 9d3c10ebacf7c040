import type { Command } from 'commander'
import { findHomes } from '../core/paths/index.ts'
import { jsonCommand, print, type OutputOptions } from './output.ts'
import { resolve } from 'node:path'

export function addImportsCommands(program: Command): void {
  jsonCommand(program, 'imports [dir]', 'lint @imports').action(async (dir = '.', options: OutputOptions) => {
    const { resolveImports } = await import('../core/imports/index.ts')
    const result = resolveImports(findHomes(), resolve(dir))
    print(options, result, () => result.problems.map((p) => `${p.file}:${p.line}:${p.column} ${p.message}`).join('\n'))
    if (result.problems.length) process.exitCode = 1
  })
}
