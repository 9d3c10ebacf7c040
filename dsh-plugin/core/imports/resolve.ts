import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { loadSettings } from '../config/index.ts'
import { findProjectRoot, isInside, realPath, type Homes } from '../paths/index.ts'
import { isKeyStore, maskSecrets } from '../secrets/index.ts'
import { decodeText } from '../text/index.ts'
import { scanMentions } from './scan.ts'

interface Place {
  file: string
  line: number
  column: number
  length: number
}

export interface ImportedFile {
  path: string
  status: 'loaded'
  bytes: number
  from: Place
}

export interface ImportProblem extends Place {
  code: string
  severity: 'error'
  message: string
}

export interface Resolution {
  text: string
  budget: number
  files: ImportedFile[]
  problems: ImportProblem[]
}

export function resolveImports(homes: Homes, cwd: string): Resolution {
  const root = realPath(findProjectRoot(cwd) ?? cwd)
  const budget = loadSettings(homes, root).settings.imports.maxTotalBytes
  const result: Resolution = { text: '', budget, files: [], problems: [] }
  const blocks: string[] = []
  const queue = new Set([join(root, 'AGENTS.md')].filter((file) => existsSync(file)))
  for (const file of queue) {
    const text = decodeText(readFileSync(file))
    for (const mention of scanMentions(text)) {
      const lines = text.slice(0, mention.offset).split('\n')
      const from = { file, line: lines.length, column: lines.at(-1)!.length + 1, length: mention.path.length + 1 }
      const path = realPath(resolve(dirname(file), mention.path))
      const code = !isInside(path, root)
        ? 'outside-project'
        : isKeyStore(path)
          ? 'secret-file'
          : !existsSync(path) && 'missing'
      if (code) result.problems.push({ ...from, code, severity: 'error', message: `${mention.path}: ${code}` })
      else if (!queue.has(path)) {
        queue.add(path)
        const content = maskSecrets(decodeText(readFileSync(path))).replace(/<(?=\/(file|system-reminder))/g, '&lt;')
        result.files.push({ path, status: 'loaded', bytes: Buffer.byteLength(content), from })
        blocks.push(`<file path="${relative(root, path)}">\n${content}\n</file>`)
      }
    }
  }
  if (blocks.length) result.text = `<system-reminder>\n${blocks.join('\n')}\n</system-reminder>`
  return result
}
