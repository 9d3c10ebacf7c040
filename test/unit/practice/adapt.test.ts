import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { applyImport, changesOf, planImport } from '../../../dsh-plugin/core/practice/adapt/index.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'
import { SAMPLE_PLUGIN } from './sample-plugin.ts'

let scratch, plugin, skills
beforeEach(() => {
  scratch = createScratch()
  plugin = join(scratch.root, '插件 kit')
  skills = join(scratch.dshHome, 'skills')
  writeFiles(plugin, SAMPLE_PLUGIN)
})
afterEach(() => scratch.remove())

const plan = (folder = plugin) => planImport(scratch.homes, folder)
const run = (folder) => applyImport(plan(folder))
const written = (path) => readFileSync(join(skills, path), 'utf8')
const changes = (result) => changesOf(result).map(({ action, path }) => `${action} ${path}`)
const leftOut = (result) => result.leftOut.map(({ path }) => path)
const snapshot = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => [path, statSync(join(folder, path)).mtimeMs])

describe('importing a plugin', () => {
  test('converts each part, lists the rest, and leaves the source alone', () => {
    const before = snapshot(plugin)
    const result = run()
    expect(result.skills.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'skill price-rules',
      'prompt deploy',
      'prompt git-sync',
      expect.stringMatching(/^prompt x-\w{6}$/),
      'prompt ship',
      'persona code-reviewer',
      'rule rule-money',
    ])
    expect(leftOut(result)).toEqual(['hooks', '.mcp.json'])
    expect(written('price-rules/reference/tax.md')).toBe('Search with `grep`.\n')
    expect(written('rule-money/SKILL.md')).toContain('For files that match src/**/*.ts.')
    expect(snapshot(plugin)).toEqual(before)
  })

  test('can be repeated, and then follows the plugin', () => {
    run()
    expect(changes(plan())).toEqual([])
    writeFiles(plugin, { 'extra/ship.md': 'Ship it now.' })
    rmSync(join(plugin, 'rules'), { recursive: true })
    expect(changes(run())).toEqual(['update ship/SKILL.md', 'remove rule-money/SKILL.md'])
    expect(existsSync(join(skills, 'rule-money'))).toBe(false)
    expect(changes(plan())).toEqual([])
  })

  test("never overwrites or removes the user's edit, even one made after the plan", () => {
    run()
    writeFiles(skills, { 'rule-money/SKILL.md': 'Mine' })
    writeFiles(plugin, { 'extra/ship.md': 'Ship it now.' })
    rmSync(join(plugin, 'rules'), { recursive: true })
    const planned = plan()
    writeFiles(skills, { 'ship/SKILL.md': 'Mine too' })
    expect(changes(applyImport(planned))).toEqual([])
    expect(changes(run())).toEqual([])
    expect([written('rule-money/SKILL.md'), written('ship/SKILL.md')]).toEqual(['Mine', 'Mine too'])
  })

  test("leaves a name to the user's skill, in either layout or as a link to the plugin", () => {
    writeFiles(skills, { 'deploy.md': 'Mine', 'ship/SKILL.md': 'Mine' })
    symlinkSync(join(plugin, 'skills/Price Rules'), join(skills, 'price-rules'))
    expect(leftOut(run())).toEqual(
      expect.arrayContaining(['commands/deploy.md', 'extra/ship.md', 'skills/Price Rules/SKILL.md']),
    )
    expect(existsSync(join(skills, 'deploy'))).toBe(false)
    expect(written('price-rules/SKILL.md')).toBe(SAMPLE_PLUGIN['skills/Price Rules/SKILL.md'])
  })

  test('keeps two unnamed plugins in folders of one name apart', () => {
    writeFiles(scratch.root, { 'a/.claude/commands/one.md': 'One', 'b/.claude/commands/two.md': 'Two' })
    run(join(scratch.root, 'a/.claude'))
    expect(changes(run(join(scratch.root, 'b/.claude')))).toEqual(['create two/SKILL.md'])
  })

  test("gives parts of one name, and DSH's own command names, names of their own", () => {
    writeFiles(plugin, { 'skills/deploy/SKILL.md': 'A skill', 'commands/compact.md': 'A command' })
    expect(plan().skills.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['deploy', 'deploy-prompt', 'shop-kit-compact']),
    )
  })

  test("puts the plugin's name before one that another plugin holds, on every run", () => {
    run()
    writeFiles(scratch.root, { 'other/commands/deploy.md': 'Another way' })
    expect(changes(run(join(scratch.root, 'other')))).toEqual(['create other-deploy/SKILL.md'])
    expect([...changes(plan()), ...changes(plan(join(scratch.root, 'other')))]).toEqual([])
  })

  test('counts what the catalog gains, which for a prompt is nothing', () => {
    const bytes = Object.fromEntries(plan().skills.map(({ name, catalogBytes }) => [name, catalogBytes]))
    expect(bytes).toMatchObject({ deploy: 0, 'code-reviewer': '- `code-reviewer`: Reviews shop code\n'.length })
  })

  test('takes a folder that is one skill, with its scripts still executable', () => {
    writeFiles(scratch.root, { 'pdf/SKILL.md': 'Fill forms', 'pdf/run.sh': 'exit 1', 'pdf/.git/HEAD': '' })
    chmodSync(join(scratch.root, 'pdf/run.sh'), 0o755)
    expect(changes(run(join(scratch.root, 'pdf')))).toEqual(['create pdf/SKILL.md', 'create pdf/run.sh'])
    expect(statSync(join(skills, 'pdf/run.sh')).mode & 0o100).toBe(0o100)
  })

  test('reads files as Windows saves them, and names one that is not UTF-8 without dropping its earlier import', () => {
    run()
    writeFiles(plugin, {
      'commands/wide.MD': Buffer.from('\uFEFF---\r\ndescription: 宽字符\r\n---\r\nBody\r\n', 'utf16le'),
      'extra/ship.md': Buffer.from([0xd6, 0xd0]),
    })
    const result = run()
    expect(written('wide/SKILL.md')).toMatch(/description: 宽字符\n[^]*\nBody\n$/)
    expect(result.leftOut).toContainEqual({ path: 'extra/ship.md', reason: 'The file is not UTF-8. Save it as UTF-8.' })
    expect(written('ship/SKILL.md')).toContain('Ship it.')
  })

  test('copies nothing from outside the plugin and no key store, and survives a link loop', () => {
    writeFiles(scratch.root, { 'private/note.md': 'Private' })
    writeFiles(plugin, { '.claude-plugin/plugin.json': '{"agents":"../private"}', 'skills/Price Rules/.env': 'A=1' })
    symlinkSync(join(scratch.root, 'private/note.md'), join(plugin, 'commands/note.md'))
    symlinkSync(join(plugin, 'commands'), join(plugin, 'commands/git/loop'))
    const result = run()
    expect(leftOut(result)).toEqual(
      expect.arrayContaining(['commands/note.md', '../private', 'skills/Price Rules/.env']),
    )
    expect(changes(result).join()).not.toMatch(/note|\.env|loop/)
  })

  test.each([
    [{}, 'missing', 'is not a folder'],
    [{ 'x/README.md': 'Hi' }, 'x', 'has no skills'],
    [{ 'x/.claude-plugin/marketplace.json': '{}' }, 'x', 'is a marketplace'],
    [{ 'x/.claude-plugin/plugin.json': '{' }, 'x', 'not valid JSON'],
    [{}, '用户 home', 'overlaps'],
    [{ '用户 home/.dsh/bridle/adapted/shop-kit.json': '{"version":2}' }, '插件 kit', 'from a newer Bridle'],
  ])('refuses %j at %s', (files, folder, message) => {
    writeFiles(scratch.root, files)
    expect(() => plan(join(scratch.root, folder))).toThrow(message)
    expect(existsSync(skills)).toBe(false)
  })
})

test('bridle adapt shows the plan, and writes only with --yes', () => {
  const shown = scratch.bridle(['adapt', plugin])
  expect(shown.stdout).toMatch(
    /New files:[^]*deploy\/SKILL.md[^]*Not carried over:\n {2}hooks: [^]*Nothing was written/,
  )
  expect(JSON.parse(scratch.bridle(['adapt', plugin, '--yes', '--dry-run', '--json']).stdout).written).toBe(false)
  expect(existsSync(skills)).toBe(false)
  expect(scratch.bridle(['adapt', plugin, '--yes']).stdout).toContain('Files changed: 8.')
  expect(scratch.bridle(['adapt', 'missing'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not a folder'),
  })
})
