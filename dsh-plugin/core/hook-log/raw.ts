import { gapAtLine } from './chunks.ts'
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
    file.supportedHeader()
    for (const chunk of file.chunks(0)) {
      const { start, end, damage } = chunk
      for (const { line } of readRecords(chunk)) {
        const record = parseLine(chunk.text, line)
        yield record ? { record: mask(record) } : { gap: gapAtLine(chunk, line) }
      }
      if (damage) yield { gap: { start, end, cause: damage } }
    }
  } finally {
    file.close()
  }
}
