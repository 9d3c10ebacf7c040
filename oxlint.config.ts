import { defineConfig } from 'oxlint'

/** A core folder may use the lines above its own; the folders of the first line may use each other. */
const LAYERS = [
  ['paths', 'processes', 'git', 'shell', 'secrets', 'status', 'text'],
  ['config'],
  ['guard', 'imports', 'relay', 'search'],
  ['cards', 'hook-log', 'practice'],
  ['bundle'],
]

const noEditor = { group: ['vscode'], message: 'Only extension/ imports vscode.' }
const noDsh = { group: ['@deepseek-ai/*'], message: 'Only dsh-plugin/host calls DSH.' }
const throughIndex = { group: ['**/core/*/**', '!**/core/*/index.ts'], message: "Use a core folder's index.ts." }
const pureCore = {
  group: ['**/core/**', '!**/core/text/index.ts', '!**/core/*/format.ts'],
  allowTypeImports: true,
  message: 'Browser code takes only types and pure formatting from core.',
}
const FACES = ['extension', 'webview', 'host', 'cli', 'client']
const noFaces = (...own: string[]) => ({
  group: FACES.filter((face) => !own.includes(face)).map((face) => `**/${face}/**`),
  allowTypeImports: own.includes('extension'),
  message: 'Faces depend on core, never on each other.',
})
const restrict = (files: string, patterns: object[]) => ({
  files: [files],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
})
const fromAnyDepth = (path: string) => [`../${path}`, `../../${path}`, `../../../${path}`]

const coreRules = LAYERS.flatMap((line, depth) =>
  line.map((folder) => {
    const others = LAYERS.flat().filter((other) => other !== folder)
    const usable = LAYERS.slice(0, Math.max(depth, 1)).flat()
    const group = [
      ...others.flatMap((other) => fromAnyDepth(`${other}/**`)),
      ...usable.flatMap((other) => fromAnyDepth(`${other}/index.ts`).map((path) => `!${path}`)),
    ]
    const layers = { group, message: 'A core folder uses only the layers above it, through their index.ts.' }
    return restrict(`dsh-plugin/core/${folder}/**`, [noEditor, noDsh, noFaces(), layers])
  }),
)

export default defineConfig({
  plugins: ['typescript', 'import', 'oxc', 'unicorn'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist', 'test/hosts', 'test/artifacts'],
  rules: {
    'import/no-cycle': 'error',
    // `void` also keeps a value from crossing a process or callback boundary.
    'typescript/no-meaningless-void-operator': 'off',
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/explicit-module-boundary-types': 'error',
  },
  overrides: [
    restrict('extension/**', [noDsh, throughIndex, noFaces('extension')]),
    restrict('dsh-plugin/host/**', [noEditor, throughIndex, noFaces('host')]),
    restrict('dsh-plugin/cli/**', [noEditor, noDsh, throughIndex, noFaces('cli')]),
    restrict('dsh-plugin/client/**', [noEditor, noDsh, pureCore, noFaces('client')]),
    restrict('webview/**', [noEditor, noDsh, pureCore, noFaces('webview')]),
    ...coreRules,
    { files: ['test/**', '*.config.ts'], rules: { 'typescript/explicit-module-boundary-types': 'off' } },
  ],
})
