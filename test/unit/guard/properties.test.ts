import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { createFixture, readRows } from './fixture.ts'

const fixture = createFixture()
afterAll(fixture.remove)
const judge = (tool, command) => fixture.judge({ tool, arguments: { command } })

const rows = readRows('guard.jsonl')
const denied = (tool) =>
  fc.constantFrom(
    ...rows
      .filter(
        (row) =>
          row.tool === tool &&
          row.expect === 'deny' &&
          row.rule === 'block-destructive-command' &&
          !row.files &&
          !row.arguments.workdir,
      )
      .map((row) => row.arguments.command),
  )
const bashText = (text) => `'${text.replaceAll("'", `'\\''`)}'`
const pwshText = (text) => `'${text.replaceAll("'", "''")}'`
const wrapped = (command, wrappers) =>
  fc
    .tuple(command, fc.array(fc.constantFrom(...wrappers), { minLength: 1, maxLength: 4 }))
    .map(([inner, layers]) => layers.reduce((text, wrap, depth) => wrap(text, depth), inner))

const BASH_WRAPPERS = [
  (text) => `true && { ${text}\n}`,
  (text) => `( ${text}\n) 2>&1 | tail -n 5`,
  (text) => `echo start\n${text}\necho done`,
  (text) => `if true; then ${text}\nfi`,
  (text) => `for attempt in 1 2; do ${text}\ndone`,
  (text) => `out=$( ${text}\n)`,
  (text, depth) => `step${depth}() { ${text}\n}; step${depth}`,
  (text) => `bash -c ${bashText(text)}`,
  (text) => `sudo env A=1 timeout 5 sh -ec ${bashText(text)}`,
  (text) => `eval ${bashText(text)}`,
  (text) => `echo ${bashText(text)} | bash`,
  (text, depth) => `bash <<'END${depth}'\n${text}\nEND${depth}\n`,
  (text) => `echo x | xargs sh -c ${bashText(text)}`,
]
const PWSH_WRAPPERS = [
  (text) => `if ($true) { ${text} }`,
  (text) => `try {\n${text}\n} catch { exit 1 }`,
  (text) => `foreach ($n in 1, 2) { ${text} }`,
  (text) => `& { ${text} } | Out-Null`,
  (text) => `$out = $(${text})`,
  (text, depth) => `function Step${depth} { ${text} }; Step${depth}`,
  (text) => `Invoke-Expression ${pwshText(text)}`,
  (text) => `pwsh -NoProfile -Command ${pwshText(text)}`,
]

test.each([
  ['bash', BASH_WRAPPERS],
  ['pwsh', PWSH_WRAPPERS],
])('wrapping a denied %s command keeps it denied', (tool, wrappers) =>
  fc.assert(
    fc.asyncProperty(
      wrapped(denied(tool), wrappers),
      async (command) => void expect(await judge(tool, command)).toMatchObject({ decision: 'deny' }),
    ),
  ),
)

test.each([
  [
    'bash',
    BASH_WRAPPERS,
    [
      (text) => `echo ${bashText(text)}`,
      (text) => `git commit -m ${bashText(text)}`,
      (text) => `grep -rF ${bashText(text)} .`,
      (text) => `cat > a.sh <<'DATA'\n${text}\nDATA`,
      (text) => text.replace(/^/gm, '# '),
    ],
  ],
  [
    'pwsh',
    PWSH_WRAPPERS,
    [
      (text) => `Write-Host ${pwshText(text)}`,
      (text) => `$note = ${pwshText(text)}`,
      (text) => `@'\n${text}\n'@ | Set-Content a.ps1`,
      (text) => `<# ${text} #>`,
    ],
  ],
])('quoting a denied %s command as data allows it', (tool, wrappers, quotings) =>
  fc.assert(
    fc.asyncProperty(wrapped(denied(tool), wrappers), fc.constantFrom(...quotings), async (command, quote) => {
      expect(await judge(tool, quote(command))).toMatchObject({ decision: 'allow' })
    }),
  ),
)

// The guard turns its own failure into an ask, so "no throw" alone would prove nothing.
function expectNoFailure({ decision, rule, reason }) {
  expect(['allow', 'ask', 'deny']).toContain(decision)
  if (rule === 'unreadable-call') expect(reason).toMatch(/syntax error|too deeply|too far|steps|git \S+ failed/)
}

const commands = rows
  .map((row) => row.arguments.command)
  .filter((command) => typeof command === 'string' && !command.includes('{SECRET'))
const NOISE = [
  ...'\'"`$(){}[]|&;<>\\\n #@,*~%^!=-.:/\0'.split(''),
  '@"\n',
  '\n"@',
  '<<E\n',
  'cmd /c ',
  'constructor',
  '__proto__',
  '\uFDD0',
  '文',
]
const mangled = fc
  .tuple(
    fc.constantFrom(...commands),
    fc.array(fc.tuple(fc.nat(120), fc.nat(3), fc.constantFrom(...NOISE)), { maxLength: 6 }),
  )
  .map(([command, edits]) =>
    edits.reduce(
      (text, [at, cut, noise]) =>
        text.slice(0, at % (text.length + 1)) + noise + text.slice((at % (text.length + 1)) + cut),
      command,
    ),
  )
  .map((command) => command.replaceAll('{SECRET', ''))

test.each(['bash', 'pwsh'])('no %s text makes the engine fail', (tool) =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof(mangled, fc.string({ unit: fc.constantFrom(...NOISE) }), fc.string({ unit: 'binary' })),
      async (command) => expectNoFailure(await judge(tool, command)),
    ),
  ),
)

test('no arguments make the engine fail', () => {
  const tool = fc.constantFrom(
    'bash',
    'pwsh',
    'write',
    'edit',
    'str_replace_editor',
    'apply_patch',
    'terminal_send',
    'plugin_manager',
    'constructor',
  )
  const key = fc.constantFrom(
    'command',
    'workdir',
    'file_path',
    'path',
    'content',
    'new_string',
    'input',
    'text',
    'target',
  )
  return fc.assert(
    fc.asyncProperty(tool, fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue())), async (tool, args) =>
      expectNoFailure(await fixture.judge({ tool, arguments: args })),
    ),
  )
})

test.each([
  ['bash', 'nesting', `${'$('.repeat(5000)}ls${')'.repeat(5000)}`],
  ['bash', 'loops', `${'for a in 1 2 3 4 5 6; do '.repeat(12)}ls${'; done'.repeat(12)}`],
  ['bash', 'braces', `echo ${'{a,b}'.repeat(40)}`],
  ['bash', 'a doubling variable', `a=xxxxxxxx; ${'a=$a$a; '.repeat(40)}`],
  ['bash', 'length', `echo ${'x'.repeat(5 * 2 ** 20)}`],
  ['bash', 'a doubling file', `echo aaaaaaaa > f; ${'cat f f >> f; '.repeat(40)}`],
  ['bash', 'paths', `rm -rf ${'dist '.repeat(2000)}`],
  ['pwsh', 'nesting', '('.repeat(5000)],
  ['pwsh', 'a doubling list', `$a = 1, 2; ${'$a += $a; '.repeat(40)}`],
  ['pwsh', 'nesting in cmd', `cmd /c "${'('.repeat(5000)}"`],
])('%s past the limit on %s is asked about', async (tool, _limit, command) => {
  expect(await judge(tool, command)).toMatchObject({ decision: 'ask', rule: 'unreadable-call' })
})

test('a PowerShell script of a million commands is asked about before it is parsed to its end', async () => {
  expect((await judge('pwsh', 'ls\n'.repeat(1e6))).reason).toContain('more than 200,000 words')
})
