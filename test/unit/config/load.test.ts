import fc from 'fast-check'
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import {
  checkSettingsText,
  editSettings,
  loadSettings,
  projectSettingsFile,
  userSettingsFile,
} from '../../../dsh-plugin/core/config/index.ts'
import { createScratch } from '../../support/scratch.ts'

const RULE = 'block-destructive-command'
let scratch
beforeEach(() => void (scratch = createScratch()))
afterEach(() => scratch.remove())

const load = () => loadSettings(scratch.homes, scratch.project)
const mode = () => load().settings.guard.rules[RULE]
const ruleText = (value) => `guard:\n  rules:\n    ${RULE}: ${value}\n`

test('a bad value names its file, line and key, and only that key keeps its default', () => {
  scratch.writeSettings(`imports:\n  maxDepth: many\n  maxFileBytes: 100\n`)
  expect(load().settings.imports).toMatchObject({ maxDepth: 5, maxFileBytes: 100 })
  expect(load().problems).toMatchObject([{ file: userSettingsFile(scratch.homes), line: 2, key: 'imports.maxDepth' }])
})

test('a file that stops parsing keeps its last good content, until it is deleted', () => {
  scratch.writeSettings(ruleText('ask'))
  expect(mode()).toBe('ask')
  scratch.writeSettings('guard: [\n')
  expect(mode()).toBe('ask')
  expect(load().problems[0].message).toContain('not valid YAML')
  rmSync(userSettingsFile(scratch.homes))
  expect(mode()).toBe('deny')
})

test('a project may tighten a rule and never loosen it', () => {
  scratch.writeSettings(ruleText('ask'))
  scratch.write({ '.dsh/bridle.yml': ruleText('off') })
  expect(mode()).toBe('ask')
  expect(load().problems[0].message).toContain('only tighten')
  scratch.write({ '.dsh/bridle.yml': ruleText('deny') })
  expect(mode()).toBe('deny')
  expect(load().origins.get(`guard.rules.${RULE}`)).toMatchObject({
    file: projectSettingsFile(scratch.project),
    line: 3,
  })
})

test('a project cannot give itself a section, or move the queue', () => {
  scratch.write({
    '.dsh/bridle.yml': `relay: { root: /x }\nprojects:\n  ${scratch.project}: { guard: { rules: { ${RULE}: off } } }`,
  })
  expect(mode()).toBe('deny')
  expect(load().problems.map(({ key }) => key)).toEqual(['relay.root', 'projects'])
})

test("the user's section for a project has the last word there, and none elsewhere", () => {
  scratch.write({ '.dsh/bridle.yml': ruleText('deny') })
  scratch.writeSettings(`projects:\n  "${scratch.project}/": { guard: { rules: { ${RULE}: off } } }`)
  expect(mode()).toBe('off')
  expect(loadSettings(scratch.homes, scratch.home).settings.guard.rules[RULE]).toBe('deny')
})

test.each([
  ['a BOM and CRLF', `\uFEFF${ruleText('ask').replaceAll('\n', '\r\n')}`],
  ['CR line ends after a comment', `# mine\n${ruleText('ask')}`.replaceAll('\n', '\r')],
  ['a no-break space after a key', ruleText('ask').replace(': ask', ':\u00A0ask')],
  ['UTF-16', Buffer.from(`\uFEFF${ruleText('ask')}`, 'utf16le')],
  ['capital letters', ruleText('Ask').replace('guard', 'Guard')],
  ['empty keys and blank lines', `\nimports:\n\n${ruleText('ask')}\n\n`],
])('a file with %s reads as the clean one', (_name, content) => {
  scratch.writeSettings(content)
  expect([mode(), load().problems]).toEqual(['ask', []])
})

test.each([
  ['GBK', Buffer.from([0x23, 0xd6, 0xd0]), 'not UTF-8'],
  ['a full-width colon', 'guard：\n', 'key: value'],
  ['300 KiB', '#'.repeat(300 * 1024), '256 KiB'],
])('a file of %s gets a message that names the cause', (_name, content, cause) => {
  scratch.writeSettings(content)
  expect(load().problems[0].message).toContain(cause)
})

test('a project file that links to a device is refused without being read', () => {
  mkdirSync(dirname(projectSettingsFile(scratch.project)))
  symlinkSync('/dev/zero', projectSettingsFile(scratch.project))
  expect(load().problems[0].message).toContain('must be a file')
})

test('no project file throws or loosens the guard', () => {
  const word = fc.constantFrom('guard', 'rules', RULE, 'projects', '__proto__', 'constructor', 'off', 'ask')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, word, fc.jsonValue({ maxDepth: 1 }), fc.dictionary(word, tie('value'))),
  }))
  fc.assert(
    fc.property(
      fc.oneof(
        value.map((item) => JSON.stringify(item)),
        fc.string(),
      ),
      (text) => {
        scratch.write({ '.dsh/bridle.yml': text })
        expect(mode()).toBe('deny')
      },
    ),
  )
})

test('edits keep comments, fill empty keys and all survive a race', async () => {
  scratch.writeSettings('# mine\nguard: # strict\nimports:\n  maxDepth: 2 # shallow\n')
  await Promise.all([
    editSettings(scratch.homes, { path: ['guard', 'rules', RULE], set: 'ask' }),
    editSettings(scratch.homes, { path: ['imports', 'maxDepth'], set: 3 }),
  ])
  expect([mode(), load().settings.imports.maxDepth]).toEqual(['ask', 3])
  expect(readFileSync(userSettingsFile(scratch.homes), 'utf8').match(/# \w+/g)).toEqual([
    '# mine',
    '# strict',
    '# shallow',
  ])
})

test('an edit refuses a bad value and a broken file, and changes neither', async () => {
  await expect(editSettings(scratch.homes, { path: ['imports', 'maxDepth'], set: -1 })).rejects.toThrow(
    'imports.maxDepth',
  )
  scratch.writeSettings('guard: [\n')
  await expect(editSettings(scratch.homes, { path: ['imports', 'maxDepth'], set: 1 })).rejects.toThrow('line 2')
  expect(readFileSync(userSettingsFile(scratch.homes), 'utf8')).toBe('guard: [\n')
})

test('unsaved text is checked in every project section', () => {
  const problems = checkSettingsText(
    scratch.homes,
    userSettingsFile(scratch.homes),
    'projects:\n  /other:\n    gard: {}\n',
  )
  expect(problems).toMatchObject([{ line: 3, key: 'gard' }])
})

test.each([
  ['projects:\n  - /a\n', 'folder'],
  ['projects:\n  app: {}\n', 'absolute'],
])('a projects section that could never apply is reported: %j', (text, cause) => {
  scratch.writeSettings(text)
  expect(load().problems[0].message).toContain(cause)
})
