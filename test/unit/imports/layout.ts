import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { resolveImports } from '../../../dsh-plugin/core/imports/index.ts'
import { repoPath } from '../../../scripts/repo.ts'
import { writeFiles } from '../../support/scratch.ts'

export const CASES = readFileSync(repoPath('test/cases/imports.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

function contentOf(file) {
  if (file.base64) return Buffer.from(file.base64, 'base64')
  return file.times ? file.head + file.repeat.repeat(file.times) + file.tail : file
}

/** Lays out a row of the case file below `root`, where `project` is a git root and `home` the home folder. */
export function writeCase(root, { files, links = {} }) {
  for (const folder of ['project/.git', 'home/.dsh']) mkdirSync(join(root, folder), { recursive: true })
  writeFiles(root, Object.fromEntries(Object.entries(files).map(([name, file]) => [name, contentOf(file)])))
  for (const [name, target] of Object.entries<string>(links)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    symlinkSync(target, join(root, name))
  }
}

export function expectCase({ id, has, lacks, problems }, result) {
  const reported = result.problems.filter(({ code, severity }) => severity !== 'information' || problems.includes(code))
  expect({
    id,
    counts: has.map((mark) => result.text.split(mark).length - 1),
    leaked: lacks.filter((mark) => result.text.includes(mark)),
    problems: new Set(reported.map(({ code }) => code)),
  }).toEqual({ id, counts: has.map(() => 1), leaked: [], problems: new Set(problems) })
}

export function emptyFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bridle-imports-')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  return root
}

export const homesIn = (root) => ({ home: join(root, 'home'), dshHome: join(root, 'home/.dsh') })

/** A project for one test. Names are relative to it, so `../home` is the home folder. */
export function project(files, { links = {}, settings = '' } = {}) {
  const root = emptyFolder()
  const inProject = (entries) =>
    Object.fromEntries(Object.entries(entries).map(([name, value]) => [join('project', name), value]))
  writeCase(root, { files: { ...inProject(files), 'home/.dsh/bridle/config.yml': settings }, links: inProject(links) })
  const folder = join(root, 'project')
  return {
    folder,
    homes: homesIn(root),
    write: (more) => writeFiles(folder, more),
    resolve: (cwd = '.', options = {}) => resolveImports(homesIn(root), join(folder, cwd), options),
  }
}

export const loaded = ({ nodes }) => nodes.filter(({ content }) => content !== undefined).map(({ label }) => label)
export const codes = ({ problems }) => problems.map(({ code }) => code)
