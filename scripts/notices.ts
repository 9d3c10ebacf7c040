import type { Metafile } from 'esbuild'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { repoPath } from './repo.ts'

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/

function notice(folder: string): string {
  const read = (name: string): string => readFileSync(repoPath(join(folder, name)), 'utf8').trim()
  const { name, version, license } = JSON.parse(read('package.json'))
  const texts = readdirSync(repoPath(folder)).filter((file) => /^licen[cs]e/i.test(file))
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n')
}

/** The licence of every package that has code or assets in these builds. */
export function thirdPartyNotices(builds: Metafile[]): string {
  const inputs = builds.flatMap(({ outputs }) => Object.values(outputs).flatMap((output) => Object.keys(output.inputs)))
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []))
  const heading = [
    'DSH Bridle includes the following software.',
    'zstd.wasm is a build of Zstandard, copyright Meta Platforms, Inc. and affiliates, under the BSD 3-Clause licence.',
  ].join('\n')
  return `${[heading, ...[...folders].map(notice).sort()].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
}
