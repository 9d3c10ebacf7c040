// Compiles every face and packs the DSH bundle.
import { build, transform, type BuildOptions, type BuildResult } from 'esbuild'
import { createHash } from 'node:crypto'
import { cpSync, globSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { thirdPartyNotices } from './notices.ts'
import { repoPath, run } from './repo.ts'

const common: BuildOptions = {
  absWorkingDir: repoPath(),
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: 'warning',
}
const forNode: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  alias: { 'when-exit': './scripts/when-exit.ts' },
}

/** Entry points named after their feature folder. */
const byFolder = (pattern: string, suffix = ''): Record<string, string> =>
  Object.fromEntries(globSync(pattern, { cwd: repoPath() }).map((file) => [basename(dirname(file)) + suffix, file]))

// CommonJS dependencies expect these two names, which an ES module lacks.
const MODULE_BANNER = [
  "import{createRequire as __createRequire}from'node:module';",
  'const require=__createRequire(import.meta.url),__dirname=import.meta.dirname,BUILT_BUNDLE_ROOT=__dirname+"/..";',
].join('')

/** Activation loads only the entry's chunks. esbuild splits only ES modules, so each is then made CommonJS. */
async function buildExtension(): Promise<BuildResult> {
  const result = await build({
    ...forNode,
    entryPoints: { extension: 'extension/main.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    external: ['vscode'],
    banner: { js: 'const BUILT_BUNDLE_ROOT=__dirname+"/../dsh-plugin";' },
    define: { 'import.meta.dirname': '__dirname' },
  })
  for (const file of globSync(repoPath('dist/*.cjs'))) {
    const { code } = await transform(readFileSync(file), {
      format: 'cjs',
      minify: true,
      supported: { 'dynamic-import': false },
    })
    writeFileSync(file, `"use strict";${code}`)
  }
  return result
}

function writeTranslations(): void {
  const parts = globSync(repoPath('extension/l10n/*.zh-cn.json')).map((file) => JSON.parse(readFileSync(file, 'utf8')))
  mkdirSync(repoPath('dsh-plugin/dist/l10n'))
  writeFileSync(repoPath('dsh-plugin/dist/l10n/bundle.l10n.zh-cn.json'), JSON.stringify(Object.assign({}, ...parts)))
}

/** Names the bundle by its content, since two builds can share a version. */
function writeBuildId(): void {
  const hash = createHash('sha256')
  const files = globSync(repoPath('dsh-plugin/{package.json,cordis.patch.yml,dist/**,content/**}')).sort()
  for (const file of files) if (statSync(file).isFile()) hash.update(readFileSync(file))
  writeFileSync(repoPath('dsh-plugin/dist/build-id'), hash.digest('hex').slice(0, 12))
}

for (const folder of ['dist', 'dsh-plugin/dist']) rmSync(repoPath(folder), { recursive: true, force: true })
const builds = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      host: 'dsh-plugin/host/index.ts',
      probe: 'dsh-plugin/host/probe.ts',
      cli: 'dsh-plugin/cli/main.ts',
      ...byFolder('dsh-plugin/core/*/worker.ts', '-worker'),
    },
    outdir: 'dsh-plugin/dist',
    format: 'esm',
    // Each command and feature loads only its own chunks.
    splitting: true,
    external: ['@deepseek-ai/dsh-tools'],
    banner: { js: MODULE_BANNER },
  }),
  buildExtension(),
  build({
    ...common,
    entryPoints: byFolder('webview/*/main.tsx'),
    outdir: 'dist/webview',
    target: 'es2022',
    loader: { '.ttf': 'file' },
  }),
  // It is copied into the DSH home, so it shares no chunk.
  build({
    ...forNode,
    entryPoints: ['dsh-plugin/core/bundle/mcp-launcher.ts'],
    outfile: 'dsh-plugin/dist/mcp-launcher.cjs',
  }),
  // The Settings page in DSH's web UI, which loads one classic script.
  build({
    ...common,
    entryPoints: ['dsh-plugin/client/main.tsx'],
    outfile: 'dsh-plugin/dist/client.js',
    target: 'es2022',
    charset: 'utf8',
    loader: { '.css': 'text' },
    define: { CHINESE: readFileSync(repoPath('extension/l10n/practice.zh-cn.json'), 'utf8') },
  }),
])
writeTranslations()
writeFileSync(
  repoPath('dsh-plugin/dist/THIRD-PARTY-NOTICES.txt'),
  thirdPartyNotices(builds.map(({ metafile }) => metafile!)),
)
cpSync(repoPath('node_modules/@bokuweb/zstd-wasm/dist/common/zstd.wasm'), repoPath('dsh-plugin/dist/zstd.wasm'))

writeBuildId()
const packed = run('npm', ['pack', '--silent', '--pack-destination', repoPath('dist')], repoPath('dsh-plugin'))
renameSync(repoPath('dist', packed.trim()), repoPath('dist/dsh-bridle.tgz'))
