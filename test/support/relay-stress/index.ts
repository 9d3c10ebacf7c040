import { buildSync } from 'esbuild'
import { join } from 'node:path'

export const UNHARMED = { crashes: [], lost: [], twoHolders: [], damage: [] }

/**
 * Builds the kill test into `folder`, where it also keeps its queue. Run the returned script with the
 * numbers of processes, operations and kills. Built files start far sooner than the sources.
 */
export function buildStorm(folder: string): string {
  buildSync({
    entryPoints: ['storm.ts', 'writer.ts'].map((name) => join(import.meta.dirname, name)),
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    format: 'esm',
    platform: 'node',
    banner: { js: "import{createRequire as load}from'node:module';const require=load(import.meta.url);" },
  })
  return join(folder, 'storm.mjs')
}
