import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseCmd } from '../../../dsh-plugin/core/shell/cmd/parse.ts'
import { parsePatch } from '../../../dsh-plugin/core/shell/patch.ts'
import { parsePowerShell } from '../../../dsh-plugin/core/shell/powershell/parse.ts'
import { matchesPath, matchesWildcard } from '../../../dsh-plugin/core/shell/wildcard.ts'

const soup = (...pieces) =>
  fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), maxLength: 60 })

describe('the PowerShell parser', () => {
  const text = soup(
    ...'\'"`$(){}[]|&;<>\n #@,.-='.split(''),
    "@'\n",
    "\n'@",
    '@"\n',
    '\n"@',
    '<#',
    '#>',
    '::',
    '$(',
    '@{',
    'if ',
    ' in ',
    '2>&1',
  )
  const firstArgument = (source) => parsePowerShell(source).body[0].stages[0].items[1].parts.join('')

  test('ends on any text, and every stage is a piece of it', () => {
    fc.assert(
      fc.property(text, (source) => {
        const { body } = parsePowerShell(source)
        expect(body.flatMap(({ stages }) => stages).filter((stage) => !source.includes(stage.source))).toEqual([])
      }),
    )
  })

  test('reads back whatever was quoted, in each kind of string', () => {
    fc.assert(
      fc.property(text, (value) => {
        expect(firstArgument(`echo '${value.replaceAll("'", "''")}'`)).toBe(value)
        expect(firstArgument(`echo "${value.replace(/["`$]/g, '`$&')}"`)).toBe(value)
        if (!/(^|\n)'@/.test(value)) expect(firstArgument(`echo @'\n${value}\n'@`)).toBe(value)
      }),
    )
  })

  test('finds the same commands whatever separates them', () => {
    const separator = fc.constantFrom(';', '\n', '\r\n', ' && ', ' || ', ' # note\n', '; <# a; b #> ')
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.stringMatching(/^[a-z]{1,5}-x( [a-z]{1,5})*$/), separator)), (pairs) => {
        const { body, error } = parsePowerShell(pairs.flat().join(''))
        expect([error, body.map(({ stages }) => stages[0].items[0].parts[0])]).toEqual([
          undefined,
          pairs.map(([command]) => command.split(' ')[0]),
        ])
      }),
    )
  })
})

test('the cmd parser ends on any text, and keeps a quoted word whole', () => {
  fc.assert(
    fc.property(soup(...'"^%()&|<> \n'.split(''), 'if ', 'for ', ' in ', '2>&1'), (text) => {
      expect(parseCmd(text).every(({ words }) => words.length > 0)).toBe(true)
      const word = `"${text.replace(/["\n]/g, '')}"`
      expect(parseCmd(`echo ${word}`)[0].words).toEqual(['echo', word])
    }),
  )
})

describe('the patch parser', () => {
  const line = soup('*** Add File: x', '++ b/x', '-- a/x', '@@', '+', '-')
  const file = fc.record({
    action: fc.constantFrom('add', 'update'),
    path: fc.stringMatching(/^[a-z文][a-z ./]{0,10}[a-z]$/),
    added: fc.array(line),
    removed: fc.array(line),
  })

  test('reads back the files and lines that a patch was made from', () => {
    fc.assert(
      fc.property(fc.array(file), fc.constantFrom('\n', '\r\n'), (files, newline) => {
        const lines = files.flatMap(({ action, path, added, removed }) => [
          `*** ${action === 'add' ? 'Add' : 'Update'} File: ${path}`,
          '@@',
          ...removed.map((text) => `-${text}`),
          ...added.map((text) => `+${text}`),
        ])
        expect(parsePatch(['*** Begin Patch', ...lines, '*** End Patch'].join(newline))).toEqual(files)
      }),
    )
  })

  test('takes from any text only lines that are in it', () => {
    fc.assert(
      fc.property(
        soup('\n', '\n+', '\n--- ', '\n+++ ', '\n*** Add File:', '\n*** Move to:', '\n*** Delete File:'),
        (text) => {
          expect(
            parsePatch(text)
              .flatMap(({ added }) => added)
              .filter((added) => !text.includes(`+${added}`)),
          ).toEqual([])
        },
      ),
    )
  })

  test('follows a move, a deletion and a unified diff', () => {
    expect(parsePatch('*** Update File: a\n*** Move to: b\n*** Delete File: c')).toMatchObject([
      { path: 'a', movesTo: 'b' },
      { action: 'delete', path: 'c' },
    ])
    expect(parsePatch('--- /dev/null\n+++ b/new.md\n@@ -0,0 +1 @@\n+hi')).toEqual([
      { action: 'add', path: 'new.md', added: ['hi'], removed: [] },
    ])
  })
})

test('a wildcard agrees with the regular expression that it stands for', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 })
  fc.assert(
    fc.property(text('a', 'b', '*', '?', '[ab]', '[^a]'), text('a', 'b', 'c'), (pattern, name) => {
      expect(matchesWildcard(pattern, name)).toBe(
        new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`).test(name),
      )
    }),
  )
})

test('a pattern built to make a matcher backtrack still gets its answer', () => {
  expect(matchesPath(`${'**/'.repeat(30)}${'*a'.repeat(50)}b`, `${'a'.repeat(200)}/`.repeat(20))).toBe(false)
})

test.each(['[a]', '$a ', '<#', 'a,', '"$a', ' ', '@{'])(
  'a long run of %j does not stall the PowerShell parser',
  (piece) => {
    expect(() => parsePowerShell(`${piece.repeat(piece === '@{' ? 50 : 20_000)};`)).not.toThrow()
  },
)
