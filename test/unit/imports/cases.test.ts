import { join } from 'node:path'
import { test } from 'vitest'
import { resolveImports } from '../../../dsh-plugin/core/imports/index.ts'
import { CASES, emptyFolder, expectCase, homesIn, writeCase } from './layout.ts'

test.each(CASES)('$id: $why', (row) => {
  const root = emptyFolder()
  writeCase(root, row)
  expectCase(row, resolveImports(homesIn(root), join(root, row.cwd ?? 'project')))
})
