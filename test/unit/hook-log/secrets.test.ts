import { expect, test } from 'vitest'
import { readDetails } from '../../../dsh-plugin/core/hook-log/details.ts'
import { maskedRecords } from '../../../dsh-plugin/core/hook-log/index.ts'
import { expand, kinds } from '../../cases/secrets.mjs'
import { createLog } from './logs.ts'
import { freshFolder, read } from './read.ts'

/** All that the viewer, an export or the command line can show of a log. */
async function everythingShown(log) {
  const file = log.save(freshFolder())
  const { title, entries } = await read(file)
  const details = entries.map((entry) => readDetails(file, entry, freshFolder()))
  return JSON.stringify([title, entries, details, await Array.fromAsync(maskedRecords(file))])
}

const pieces = (secret) => secret.replace(/-----[^-]+-----/g, '').match(/[\w+/-]{16}/g)

test.each(kinds)('no part of a credential of the kind %s is shown, wherever it stands', async (kind) => {
  const secret = expand(`{SECRET:${kind}}`)
  const line = `API_KEY="${secret}"`
  const log = createLog().turn().title(line)
  log.event('assistant/chunk', { pieces: line.match(/[^]{1,20}/g) })
  const id = log.call('bash', { command: `${'x '.repeat(185)}\n${line}`, env: { api_key: secret } })
  log.hook('PreToolUse', 'bash', { decision: 'ask', stderrSummary: line }).ask(id, line)('allowed-once')
  const lines = `first\n${line}`.split('\n')
  log.result(id, lines.map((text, index) => `${index + 1}: ${text}`).join('\n'), false, { lines })
  log.nested(id, 'write', { file_path: 'a.ts', content: line }).finish(line)

  const shown = await everythingShown(log)
  expect(shown).toContain('[masked')
  expect(pieces(secret).filter((piece) => shown.includes(piece))).toEqual([])
})

test.each([0, 4])('what is read from or written to a key store is withheld, in format %i', async (version) => {
  const log = createLog({ version }).turn()
  log.result(log.call('read', { file_path: '.env' }), 'DB_PASSWORD=hunter2', false, { lines: ['hunter2'] })
  log.result(log.call('write', { file_path: 'C:\\app\\.env.local', content: 'PIN=hunter2' }))
  log.nested('root', 'read', { file_path: '.env' }).finish('PIN=hunter2')
  log.result(log.call('read', { file_path: '.env.example' }), 'PIN=fill-me-in')
  const shown = await everythingShown(log)
  expect(shown).not.toContain('hunter2')
  expect(shown).toContain('PIN=fill-me-in')
})

test('a picture is taken only from the attachment store or the result, and never as markup', async () => {
  const log = createLog().turn()
  const file = log
    .result(log.call('screenshot', {}), [
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
      { type: 'image', mimeType: 'image/svg+xml', data: 'AAAA' },
      { type: 'image', attachment: { attachmentId: 'sha256:../../config.yml', mediaType: 'image/png' } },
    ])
    .save(freshFolder())
  const { result } = readDetails(file, (await read(file)).entries[0], freshFolder())
  expect(result.images).toEqual(['data:image/png;base64,AAAA'])
})
