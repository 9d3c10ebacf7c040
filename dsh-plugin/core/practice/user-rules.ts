// The user's own always-on rules: each Markdown file in bridle/rules of the DSH home.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { bridleFolder, fileStamp, type Homes } from '../paths/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { decodeText, errorCode, errorMessage } from '../text/index.ts'
import { splitFrontMatter, withLineFeeds } from './front-matter.ts'

const MAX_BYTES = 64 * 1024

export const USER_RULES_OPENING =
  "<system-reminder>\nThe user's own rules follow. They replace any earlier list of them."

export interface UserRules {
  folder: string
  /** A problem is in English, as the model is told it too. */
  files: { name: string; bytes: number; problem?: string }[]
  /** The message for the model. */
  text: string
}

const sealed = (text: string): string => text.replace(/<(?=\s*\/?\s*(?:system-reminder|rule)\b)/gi, '&lt;')

export const userRulesText = (blocks: string[]): string =>
  [USER_RULES_OPENING, ...(blocks.length ? blocks : ['There are none now.']), '</system-reminder>'].join('\n')

function readRule(file: string, room: number): { bytes: number; body?: string; problem?: string } {
  try {
    const stats = statSync(file)
    if (!stats.isFile()) return { bytes: 0, problem: 'it is not a file' }
    if (stats.size > room) return { bytes: 0, problem: 'rule files may hold 64 KiB in all' }
    const text = decodeText(readFileSync(file))
    if (text.includes('\0')) return { bytes: 0, problem: 'it is not UTF-8 text' }
    return { bytes: stats.size, body: maskSecrets(splitFrontMatter(withLineFeeds(text)).body) }
  } catch (error) {
    const notText = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
    return { bytes: 0, problem: notText ? 'it is not UTF-8 text' : errorMessage(error) }
  }
}

let last: { stamp: string; rules: UserRules } | undefined

export function loadUserRules(homes: Homes): UserRules {
  const folder = bridleFolder(homes, 'rules')
  const isFolder = fileStamp(folder) && statSync(folder).isDirectory()
  const names = (isFolder ? readdirSync(folder) : []).filter((name) => /^[^.].*\.md$/i.test(name)).sort()
  const stamp = [folder, ...names.map((name) => name + fileStamp(join(folder, name)))].join('\0')
  if (last?.stamp === stamp) return last.rules

  const blocks: string[] = []
  let room = MAX_BYTES
  const files = names.map((name) => {
    const { body, ...file } = readRule(join(folder, name), room)
    room -= file.bytes
    const label = sealed(JSON.stringify(name))
    if (file.problem) blocks.push(`Tell the user that the rule file ${label} was left out: ${sealed(file.problem)}.`)
    else if (body) blocks.push(`<rule file=${label}>\n${sealed(body)}\n</rule>`)
    return { name, ...file }
  })
  last = { stamp, rules: { folder, files, text: blocks.length ? userRulesText(blocks) : '' } }
  return last.rules
}
