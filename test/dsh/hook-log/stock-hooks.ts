import { buildSync } from 'esbuild'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** Patch rows that run `hooks`, as `{point: [[matcher, command], …]}`, through DSH's own bridge for a dialect. */
export function stockHooks(scratch, dialect, hooks) {
  // Inside the profiles folder, the bridges' imports resolve to the running host.
  const plugin = join(scratch.dshHome, 'profiles', 'stock-bridge.mjs')
  buildSync({
    entryPoints: [join(import.meta.dirname, 'stock-bridge.mjs')],
    outfile: plugin,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@deepseek-ai/dsh-llm'],
  })
  const groups = Object.entries(hooks).map(([point, list]) => [
    point,
    list.map(([matcher, command]) => ({ matcher, hooks: [{ type: 'command', command }] })),
  ])
  const configPath = join(scratch.root, `${dialect}-hooks.json`)
  writeFileSync(configPath, JSON.stringify({ hooks: Object.fromEntries(groups) }))
  return [{ insert: [{ id: 'stock-hooks', name: pathToFileURL(plugin).href, config: { dialect, configPath } }] }]
}
