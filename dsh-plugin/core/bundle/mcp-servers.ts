// Optional MCP servers, as rows of DSH's own MCP client in a profile.
import { writeFile } from 'atomically'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bridleFolder, bundleRoot, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { t } from '../text/index.ts'
import { editProfilePatch, effectiveRow, Expression, patchFile, readPatch, readProfilePatch } from './patch.ts'

interface McpServer {
  /** Its tools are called `mcp__<name>__…`. */
  name: string
  /** An npm package at an exact version. */
  package: string
  args: string[]
  toolCallTimeoutMs?: number
  /** What it can reach, for the person who chooses. */
  reach: string
}

const ANSWER_SECONDS = 600

export const optionalMcpServers = (): McpServer[] => [
  {
    name: 'context7',
    package: '@upstash/context7-mcp@4.7.1',
    args: [],
    reach: t("Library docs. Sends the agent's questions to context7.com."),
  },
  {
    name: 'chrome-devtools',
    package: 'chrome-devtools-mcp@1.17.0',
    args: ['--isolated', '--no-usage-statistics', '--no-performance-crux'],
    reach: t('Drives a fresh Chrome: any site, your local network and local files.'),
  },
  {
    name: 'computer-use',
    package: 'computer-use-mcp@1.8.0',
    args: [],
    reach: t('Controls your desktop: sees the whole screen, clicks and types as you.'),
  },
  {
    name: 'interactive',
    package: '@rawwee/interactive-mcp@1.5.9',
    args: ['--timeout', String(ANSWER_SECONDS), '--disable-tools', 'message_complete_notification,intensive_chat'],
    toolCallTimeoutMs: (ANSWER_SECONDS + 30) * 1000,
    reach: t('Lets subagents ask you. Opens terminal windows and reads what you paste.'),
  },
]

const CLIENT = '@deepseek-ai/dsh-mcp-client'
const LAUNCHER = 'mcp-launcher.cjs'
const START_DEADLINE = new Expression('String(Date.now() + 15000)')
const rowId = ({ name }: McpServer): string => `bridle-mcp-${name}`

/** `own` is a server of that name that the user set up. A second row with its name would stop DSH 0.1 booting. */
export function mcpServerState(homes: Homes, profile: string, server: McpServer): 'on' | 'off' | 'own' {
  const rows = readProfilePatch(homes, profile)
  const ours = effectiveRow(rows, rowId(server))
  if (ours.name && ours.disabled !== true) return 'on'
  const everywhere = [...rows, ...readPatch(patchFile(homes.dshHome))].flatMap((row) => row.insert ?? row)
  return everywhere.some((row) => row?.id !== rowId(server) && row?.config?.serverName === server.name) ? 'own' : 'off'
}

/** Leaves exactly the `chosen` servers on. One that stays on keeps whatever the user changed in its row. */
export async function chooseMcpServers(homes: Homes, profile: string, chosen: string[]): Promise<void> {
  // The extension's own folder is gone after its next update.
  const launcher = join(ensurePrivateFolder(bridleFolder(homes)), LAUNCHER)
  if (chosen.length) await writeFile(launcher, readFileSync(join(bundleRoot, 'dist', LAUNCHER)))
  await editProfilePatch(homes, profile, (patch) => {
    for (const server of optionalMcpServers()) {
      const state = mcpServerState(homes, profile, server)
      if (state === 'on' && !chosen.includes(server.name)) patch.remove(rowId(server))
      if (state !== 'off' || !chosen.includes(server.name)) continue
      const config = {
        serverName: server.name,
        transport: 'stdio',
        command: 'node',
        args: [launcher, 'npx', '--yes', '--prefer-offline', server.package, ...server.args],
        env: { BRIDLE_MCP_DEADLINE: START_DEADLINE },
        // npx prefers the packages and .npmrc of its folder, and a project is not trusted.
        cwd: homes.dshHome,
        toolCallTimeoutMs: server.toolCallTimeoutMs,
        failOnStartupError: false,
      }
      patch.insert({ id: rowId(server), name: CLIENT, config })
    }
  })
}
