// The obvious reader: Node's zlib frame by frame, with every line parsed and kept.
import { readFileSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'

const bytes = readFileSync(process.argv[2])
const events = []
for (let at = 0; at < bytes.length;) {
  const { buffer, engine } = zstdDecompressSync(bytes.subarray(at), { info: true })
  for (const line of buffer.utf8Slice().split('\n')) if (line) events.push(JSON.parse(line))
  at += engine.bytesWritten
}
const results = events.filter(({ type }) => type === 'hook/result')
console.log(results.map(({ time, data }) => JSON.stringify({ time, ...data })).join('\n'))
