// A home folder of a million empty files. It takes minutes to make, so it stays in the temp folder for the next run.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, extname, join, relative } from 'node:path'
import { hostPath } from '../../scripts/install-hosts.ts'

const FILE_COUNT = 1_000_000
const CHINESE =
  '项目 报告 会议 纪要 合同 发票 设计 方案 需求 测试 数据 预算 总结 计划 客户 产品 简历 论文 草稿 终版'.split(' ')

export function seededRandom(seed: number) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32
  const below = (bound: number) => Math.floor(next() * bound)
  return { below, pick: <T>(items: T[]) => items[below(items.length)] }
}

/** The files of each package that the test hosts install: real names, in real shapes. */
function realPackages(): string[][] {
  const packages = new Map<string, string[]>()
  for (const modules of [hostPath('dsh-0.1', 'node_modules/'), hostPath('editor', 'node_modules/')])
    for (const entry of readdirSync(modules, { recursive: true, withFileTypes: true })) {
      const path = relative(modules, join(entry.parentPath, entry.name)).split('node_modules/').at(-1)!
      const name = /^(@[^/]+\/)?[^/]+\//.exec(path)?.[0]
      if (entry.isFile() && name) (packages.get(name) ?? packages.set(name, []).get(name)!).push(path)
    }
  return [...packages.values()]
}

function* realisticPaths(): Generator<string> {
  const { below, pick } = seededRandom(1)
  const packages = realPackages()
  const words = packages
    .flat()
    .flatMap((path) => path.slice(path.lastIndexOf('/')).match(/[A-Z]?[a-z]{3,}(?=.*\.)/g) ?? [])
  const capital = (word: string) => word[0].toUpperCase() + word.slice(1)
  const hex = (length: number) => Array.from({ length }, () => below(16).toString(16)).join('')
  function coin(): string {
    const parts = Array.from({ length: 1 + below(3) }, () => pick(words).toLowerCase())
    return pick([parts.join('-'), parts.join('_'), parts.map(capital).join('')])
  }

  for (let serial = 0; ; serial++) {
    const project = `${pick(['work', 'code', 'src/github.com', '项目'])}/${coin()}-${serial}`
    for (let count = 0; count < 40; count++) for (const path of pick(packages)) yield `${project}/node_modules/${path}`
    for (let count = 0; count < 40; count++) {
      const module = `${project}/${pick(['src', 'packages', 'lib', 'test'])}/${coin()}`
      for (const path of pick(packages).map((path) => path.replace(/^(@[^/]+\/)?[^/]+/, module)))
        yield below(3) ? `${dirname(path)}/${coin()}${extname(path)}` : path
    }
    for (let count = 0; count < 200; count++) yield `${project}/.git/objects/${hex(2)}/${hex(38)}`
    for (let count = 0; count < 120; count++)
      yield `Pictures/${2000 + (serial % 27)}/${serial}/IMG_${below(10_000)}.JPG`
    for (let count = 0; count < 80; count++)
      yield `文档/${pick(CHINESE)}/${pick(CHINESE)}/${pick(CHINESE)}${pick(CHINESE)} ${below(400)}.${pick(['docx', 'xlsx', 'pdf'])}`
  }
}

export function ensureTree(): string {
  const root = join(tmpdir(), 'bridle-search-bench-1')
  const finished = `${root}.done`
  if (existsSync(finished) && existsSync(root)) return root
  console.error(`Making ${FILE_COUNT} files in ${root} (once)…`)
  rmSync(root, { recursive: true, force: true })
  const made = new Set<string>()
  const folders = new Set<string>()
  for (const path of realisticPaths()) {
    if (made.has(path) || folders.has(path)) continue
    if (!folders.has(dirname(path))) mkdirSync(join(root, dirname(path)), { recursive: true })
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder)
    closeSync(openSync(join(root, path), 'w'))
    if (made.add(path).size === FILE_COUNT) break
  }
  writeFileSync(finished, '')
  return root
}

if (import.meta.main) ensureTree()
