// Sessions for the editor tests: a few days' work on a shop, with every kind of row.
import { createHash } from 'node:crypto'
import { readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { repoPath } from '../../../scripts/repo.ts'
import { expand } from '../../cases/secrets.mjs'
import { writeFiles } from '../../support/scratch.ts'
import { createLog, START } from '../../unit/hook-log/logs.ts'

export const SECRET = expand('{SECRET:github}')
export const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
const HOUR = 3_600_000
const RESET = 'git reset --hard discards uncommitted work. Use git stash, or git reset --keep.'

function storePicture(dshHome) {
  const bytes = readFileSync(repoPath('media/icon.png'))
  const hash = createHash('sha256').update(bytes).digest('hex')
  writeFiles(dshHome, { [`attachments/v1/objects/${hash.slice(0, 2)}/${hash}`]: bytes })
  return [{ type: 'image', attachment: { attachmentId: `sha256:${hash}`, mediaType: 'image/png' } }]
}

function paymentSession({ project, dshHome }) {
  const log = createLog({ id: 'payments', cwd: project }).turn().title('Add retries to the payment client')
  function use(tool, input, output = 'ok') {
    const id = log.wait(9000).step().call(tool, input)
    if (tool === 'bash' || tool === 'edit') log.guard(id)
    if (tool === 'edit') log.hook('PostToolUse', 'edit|write', { durationMs: 180 + input.new_string.length * 9 })
    log.result(id, output)
  }
  const edit = (file_path, new_string) => use('edit', { file_path, old_string: 'fetch(', new_string })
  const shell = (command, output) => use('bash', { command }, output)
  function refused(input, rule, reason) {
    const id = log.wait(7000).step().call('bash', input)
    log.guard(id, 'deny', rule, reason).result(id, `Error: ${reason}`, true)
  }

  use('read', { file_path: 'AGENTS.md' })
  shell(`echo '${MARKUP}'`, MARKUP)
  shell(`curl -H "Authorization: token ${SECRET}" localhost:3000/charge`, `\n${SECRET}\n`)
  use('read', { file_path: 'src/payment-client.ts' })
  use('grep', { pattern: 'charge', path: 'src' })
  edit('src/payment-client.ts', 'withRetries(')
  shell('npm test -- payment', '2 passed')
  refused({ command: 'npm run dev' }, 'block-dev-server', 'A dev server never returns. Use run_in_background.')
  use('read_image', { file_path: 'checkout.png' }, storePicture(dshHome))
  log.hook('Stop', undefined, { durationMs: 41 }).end().wait(240_000).turn()

  const script = log.call('run_code', { description: 'Read both docs', code: 'await tools.read(…)' })
  for (const file_path of ['docs/style.md', 'docs/architecture.md']) log.nested(script, 'read', { file_path }).finish()
  log.result(script).event('compaction/start')
  shell('git diff --stat')
  log.end().wait(600_000).turn()

  edit('src/cart.ts', 'Math.round(')
  const migrate = log
    .wait(8000)
    .step()
    .call('bash', { command: 'npm run db:migrate', description: 'Add the attempts column' })
  const stderrSummary = 'check-migrations.sh: line 4: jq: command not found'
  log
    .guard(migrate)
    .hook('PreToolUse', 'bash', { exitCode: 127, stderrSummary, durationMs: 23 })
    .result(migrate, 'Applied 1 migration.')
  shell('npm test', '14 passed')
  refused({ command: 'git reset --hard', description: 'Start from a clean tree' }, 'block-destructive-command', RESET)
  shell('git commit -am "Retry failed charges"')
  const push = log.wait(5000).step().call('bash', { command: 'git push origin retries' })
  log.guard(push, 'ask', 'confirm-git-push', 'This publishes your commits.').ask(push)('allowed-once').result(push)
  return log.hook('Stop', undefined, { durationMs: 38 }).end()
}

export function writeSessions(scratch) {
  const folder = join(scratch.dshHome, 'sessions', '--shop--')
  const session = (id, title, hoursAgo, more = {}) =>
    createLog({ id, cwd: scratch.project, createdAt: START - hoursAgo * HOUR, ...more })
      .turn()
      .title(title)
  const long = session('long', 'Rename every service', 80)
  for (let index = 1; index <= 3000; index++) {
    if (index % 200 === 0) long.end().turn()
    if (index % 900 === 0) long.event('compaction/start')
    long.wait(2000).guarded(`echo service ${index}`, ...(index % 470 ? [] : ['deny', 'block-stray-docs', 'No.']))
  }
  const files = [
    paymentSession(scratch),
    session('child', 'Look', 0, { parentSession: 'payments', origin: 'subagent' })
      .event('subagent/descriptor', { label: 'Find other callers of charge' })
      .guarded('git clean -fdx', 'deny', 'block-destructive-command', 'No.')
      .end(),
    session('unguarded', '整理购物车的测试', 40, { version: 0 })
      .bare('npm test')
      .bare('git reset --hard')
      .bare('git checkout -- src/cart.ts')
      .bare('git push --force')
      .bare('ls')
      .end(),
    session('damaged', 'Upgrade the database driver', 60)
      .guarded('npm outdated')
      .guarded('npm i pg')
      .guarded('npm test')
      .end(),
    long.end(),
    session('elsewhere', 'Write the blog post', 100, { cwd: join(scratch.root, 'blog') })
      .guarded('ls')
      .end(),
  ].map((log) => log.save(folder))

  const damaged = readFileSync(files[3])
  damaged[Math.floor(damaged.length * 0.55)] ^= 4
  writeFileSync(files[3], damaged)
  files.forEach((file, index) => utimesSync(file, new Date(), new Date(START - index * 20 * HOUR)))
  return folder
}
