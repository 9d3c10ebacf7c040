import { describe, expect, test } from 'vitest'
import { expand } from '../../cases/secrets.mjs'
import { codes, loaded, project } from './layout.ts'

describe('the boundary', () => {
  const outside = { '../shared/a.md': 'A @b.md @../home/c.md', '../shared/b.md': 'B', '../home/c.md': 'C' }

  test('the user can allow a folder, whose files reach no further than the project may', () => {
    const result = project(
      { ...outside, 'AGENTS.md': '@../shared/a.md' },
      { settings: 'imports: { allowOutside: [../shared] }' },
    ).resolve()
    expect([loaded(result).length, codes(result)]).toEqual([2, ['outside-project']])
  })

  test.each([
    'allowOutside: [../shared]',
    'files: [../shared/b.md]',
    'files: [link.md]',
    'instructionFiles: [link.md]',
    'template: B',
  ])('a project cannot reach outside with "%s"', (line) => {
    const files = { ...outside, 'AGENTS.md': '@../shared/b.md', '.dsh/bridle.yml': `imports: { ${line} }` }
    const result = project(files, { links: { 'link.md': '../shared/a.md' } }).resolve()
    expect(loaded(result)).toEqual([])
    expect(result.text).not.toMatch(/^B|c\.md/m)
  })

  test.each(['scanImports: false', 'maxDepth: 0', 'maxTotalBytes: 0', 'maxFileBytes: 0', 'injectOn: []'])(
    "a project cannot silence the user's own imports with %s",
    (line) => {
      const files = {
        '../home/.dsh/AGENTS.md': '@mine.md',
        '../home/.dsh/mine.md': 'MINE',
        '.dsh/bridle.yml': `imports: { ${line} }`,
      }
      const { text, settingsProblems } = project(files).resolve()
      expect(text).toContain('MINE')
      expect(settingsProblems).toHaveLength(1)
    },
  )

  test("the user's own files import from anywhere, but a project file that they import does not", () => {
    const files = {
      ...outside,
      'p.md': '@../secret.md',
      '../secret.md': 'S',
      '../home/.dsh/AGENTS.md': '@../../project/p.md',
    }
    const result = project(files, { settings: 'imports: { files: [../shared/a.md] }' }).resolve()
    expect(loaded(result).map((label) => label.split('/').at(-1))).toEqual(['a.md', 'p.md', 'b.md', 'c.md'])
    expect(codes(result)).toEqual(['outside-project'])
  })

  test('a key store or .git is refused under any name, even to the user', () => {
    const files = {
      '.env': 'K',
      '.git/config': 'G',
      '../home/.ssh/id_rsa': 'K',
      '../home/.dsh/AGENTS.md': '@~/.ssh/id_rsa',
    }
    const result = project(
      { ...files, 'AGENTS.md': '@.git/config @.GIT/config @notes.md @.ENV' },
      { links: { 'notes.md': '.env' } },
    ).resolve()
    expect(codes(result)).toEqual(Array(5).fill('secret-file'))
  })

  test('a sibling folder whose name starts like the project, and a Windows drive, are outside', () => {
    const result = project({
      'AGENTS.md': '@../project-two/a.md @C:\\docs\\a.md',
      '../project-two/a.md': 'A',
    }).resolve()
    expect(codes(result)).toEqual(['outside-project', 'outside-project'])
  })

  test('a credential is masked, even where the cut falls inside it', () => {
    const key = expand('{SECRET:github}')
    const files = { 'AGENTS.md': '@a.md @b.md', 'a.md': `Use ${key}`, 'b.md': `${' '.repeat(65_520)}${key}` }
    const { text, nodes } = project(files).resolve()
    expect(text).not.toContain(key.slice(0, 10))
    expect(nodes.map(({ masked }) => masked)).toEqual([undefined, true, true])
  })
})
