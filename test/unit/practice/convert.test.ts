import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { convertToSkill, parseSource } from '../../../dsh-plugin/core/practice/adapt/convert.ts'
import { slug } from '../../../dsh-plugin/core/practice/adapt/skills.ts'
import { renameToolList, renameToolSpans } from '../../../dsh-plugin/core/practice/adapt/tool-names.ts'

const DESTINATION = { platform: 'linux', pluginRoot: '/plugins/$&kit', skillFolder: '/skills/one' }
function convert(kind, text) {
  const [, head, body] = /^---\n([^]*?)\n---\n\n([^]*)$/.exec(
    convertToSkill(kind, 'one', parseSource(text), DESTINATION).skill,
  )
  return { fields: parse(head), body }
}

test.each([
  ['Read Write Glob Grep Skill', 'read write glob grep skill'],
  ['Edit MultiEdit NotebookEdit LS', 'edit edit edit glob'],
  ['Bash BashOutput KillShell Task TodoWrite', 'bash job_output job_kill subagent todo_write'],
  ['WebFetch WebSearch AskUserQuestion', 'web_fetch web_search ask_user_question'],
])('the spans %s become %s', (before, after) => {
  const spans = (names) => names.replace(/\S+/g, '`$&`')
  expect(renameToolSpans(spans(before), 'linux')).toBe(spans(after))
})

test('Bash is the shell of the platform, with its limit kept', () => {
  expect(renameToolSpans('| `Bash(git add:*)` | `Read, Grep` |', 'win32')).toBe('| `pwsh(git add:*)` | `read, grep` |')
})

test.each([
  'Read the Task, then Write.',
  '`Task.Run()`, `ReadFile`, `Task<int>`, `file.Read`, `Read-Host`, `constructor`, `Write tests`',
  '```go\n// `Read`\nRead(buffer)\n```',
  '    `Read` in an indented block',
])('%j names no tool and stays', (text) => {
  expect(renameToolSpans(text, 'linux')).toBe(text)
})

test.each([
  ['Read, Edit, MultiEdit, mcp__a__b'],
  [['Read', 'Edit', 'mcp__a__b']],
  ['- Read\n  - Edit\n  - mcp__a__b'],
  ['["Read", "Edit", "mcp__a__b"]'],
])('the tool list %j is renamed', (list) =>
  expect(renameToolList(list, 'linux')).toEqual(['read', 'edit', 'mcp__a__b']),
)

test('a missing description comes from the opening', () => {
  expect(convert('skill', '# Price rules\n\n```sh\nrun\n```\nKeep money in cents.\n').fields).toEqual({
    name: 'one',
    description: 'Price rules: Keep money in cents.',
  })
})

test('a command becomes a user-only prompt, even when its front matter is not YAML', () => {
  const { fields, body } = convert(
    'prompt',
    '---\ndescription: Deploy: all\nargument-hint: [a] [b]\n---\nTo $1: !`git status`',
  )
  expect(fields).toEqual({
    name: 'one',
    description: 'Deploy: all',
    'disable-model-invocation': true,
    'argument-hint': '[a] [b]',
  })
  expect(body).toMatch(/what the user wrote after \/one[^]*run it and read its output[^]*To \$1/)
})

test('an agent becomes a persona that says how to delegate', () => {
  const { fields, body } = convert('persona', '---\ntools: Read, Bash\nmodel: opus\n---\nYou review.')
  expect(fields).toEqual({ name: 'one', description: 'You review.', tools: 'read, bash' })
  expect(body).toMatch(/call `subagent`[^]*Load the skill `one`[^]*Use only these tools: read, bash\.\n\nYou review\./)
})

test("the plugin's path variables are filled in", () => {
  expect(convert('skill', 'Run ${CLAUDE_PLUGIN_ROOT}/a and ${CLAUDE_SKILL_DIR}/b').body).toBe(
    'Run /plugins/$&kit/a and /skills/one/b\n',
  )
})

test('any text becomes a skill that DSH accepts', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 8 }),
    fc.constantFrom(
      '\n',
      '\n---\n',
      '\ndescription: ',
      '\nmetadata: ',
      '\npaths: ',
      '\ntools: ',
      '*a',
      '&a ',
      '[',
      '"',
      '`',
      ': ',
      '|',
    ),
  )
  fc.assert(
    fc.property(fc.array(piece), fc.array(piece), (head, body) => {
      const { fields } = convert('skill', `---\n${head.join('')}\n---\n${body.join('')}`)
      expect(fields).toMatchObject({ name: 'one', description: expect.stringMatching(/\S/) })
    }),
  )
})

test('any name becomes one that DSH accepts, and Chinese names stay apart', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (name) => void expect(slug(name)).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/)),
  )
  expect(['Price Rules', 'git/sync', 'café_v2'].map(slug)).toEqual(['price-rules', 'git-sync', 'cafe-v2'])
  expect(slug('api-部署')).not.toBe(slug('api-测试'))
})
