import { LogFile } from './log-file.ts'
import { createMasker } from './mask.ts'
import { parseLine, readRecords, type Json } from './records.ts'
import type { Gap } from './rows.ts'
import { loadDecoder } from './zstd.ts'

/** The masked records that a timeline is made of. Streamed model text is left out: it splits a key beyond recognition. */
export async function* maskedRecords(path: string): AsyncGenerator<{ record: Json } | { gap: Gap }> {
  await loadDecoder()
  const mask = createMasker()
  const file = new LogFile(path)
  try {
    file.header()
    for (const chunk of file.chunks(0)) {
      const { start, end, damage } = chunk
      let cause = damage
      for (const { line } of readRecords(chunk)) {
        const record = parseLine(chunk.text, line)
        if (record) yield { record: mask(record) }
        else cause ??= 'damaged'
      }
      if (cause) yield { gap: { start, end, cause } }
    }
  } finally {
    file.close()
  }
}
