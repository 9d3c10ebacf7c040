// Logs shaped like DSH's, with real source text as their content so that they compress as real ones do.
import { appendFileSync, globSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { repoPath } from '../../../scripts/repo.ts'
import { createLog } from '../../unit/hook-log/logs.ts'

export const STEPS_IN_100_MB = 6667

const SOURCE = globSync(repoPath('node_modules/@types/{node,vscode}/**/*.d.ts'))
  .sort()
  .map((file) => readFileSync(file, 'utf8'))
  .join('')
let cursor = 0

function source(length) {
  cursor = (cursor + length) % (SOURCE.length - 100_000)
  return SOURCE.slice(cursor, cursor + length)
}

const CALLS = [
  (index) => ['read', { file_path: `src/module-${index}.ts` }, 18_600],
  (index) => ['bash', { command: `npm test -- module-${index} 2>&1 | tail -80`, description: 'Run the tests' }, 9000],
  (index) => ['edit', { file_path: `src/module-${index}.ts`, old_string: source(300), new_string: source(700) }, 200],
  (index) => ['grep', { pattern: `handler${index}`, path: 'src' }, 12_000],
]

/** Three frames and 15 KB a step: the streamed answer, the call with its two hooks, and the result. */
export function agentLog(steps, header = {}, { guard = true } = {}) {
  const log = createLog({ version: 0, ...header })
    .turn()
    .title(`Work through ${steps} steps`)
  for (let index = 1; index <= steps; index++) {
    if (index % 40 === 0) log.end().turn()
    else log.step()
    const text = source(900)
    for (const piece of text.match(/[^]{1,110}/g))
      log.event('assistant/chunk', { chunk: { type: 'text-delta', text: piece } })
    log.flush().event('assistant/message', { message: { role: 'assistant', content: [{ type: 'text', text }] } })
    const [tool, input, resultLength] = CALLS[index % CALLS.length](index)
    const id = log.call(tool, input)
    if (guard) log.guard(id, ...(index % 101 ? [] : ['deny', 'block-stray-docs', 'Put this in your answer.']))
    log
      .hook('PreToolUse', tool)
      .result(id, source(resultLength), index % 101 === 0)
      .event('step/end')
  }
  return log.end()
}

/** Ten copies of a log, one after another. */
export function writeTenfold(file, folder) {
  const [bytes, target] = [readFileSync(file), join(folder, basename(file))]
  mkdirSync(folder, { recursive: true })
  for (let copy = 0; copy < 10; copy++) appendFileSync(target, bytes)
  return target
}
