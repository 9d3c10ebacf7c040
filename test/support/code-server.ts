import { join } from 'node:path'
import { hostPath } from '../../scripts/install-hosts.ts'
import { repoPath, run } from '../../scripts/repo.ts'
import { startProcess } from './processes.ts'
import { writeFiles, type Scratch } from './scratch.ts'

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'extensions.autoCheckUpdates': false,
  'telemetry.telemetryLevel': 'off',
  'git.enabled': false,
}

export interface ServerOptions {
  settings?: object
  env?: NodeJS.ProcessEnv
  /** Sets a password; without one the server is open to loopback. */
  password?: string
  untrusted?: boolean
  args?: string[]
}

/** The arguments of an editor profile inside the scratch folder, whose settings are written here. */
export function editorProfile(scratch: Scratch, settings: object = {}): string[] {
  writeFiles(scratch.root, { 'editor/User/settings.json': JSON.stringify({ ...QUIET_SETTINGS, ...settings }) })
  return ['--user-data-dir', join(scratch.root, 'editor'), '--extensions-dir', join(scratch.root, 'extensions')]
}

/** code-server on loopback, with the packaged extension installed in a fresh profile. */
export async function startCodeServer(
  scratch: Scratch,
  { settings, env: more, password, untrusted, args = [] }: ServerOptions = {},
) {
  const node = hostPath('editor', 'node_modules/node/bin/node')
  const base = [hostPath('editor', 'node_modules/code-server/out/node/entry.js'), ...editorProfile(scratch, settings)]
  // VSCODE_CLI keeps the editor from replacing this PATH with the login shell's.
  const env = { ...scratch.env, VSCODE_CLI: '1', EXTENSIONS_GALLERY: '{}', PASSWORD: password, ...more }
  run(node, [...base, '--install-extension', repoPath('dist/dsh-bridle.vsix')], scratch.root, env)

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    password ? 'password' : 'none',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
  ]
  const server = startProcess(node, [...base, ...flags, ...(untrusted ? [] : ['--disable-workspace-trust']), ...args], {
    cwd: scratch.root,
    env,
  })
  const [origin] = await server.printed(/http:\/\/127\.0\.0\.1:\d+(?=\/)/)
  return { server, origin, url: `${origin}/?folder=${encodeURIComponent(scratch.project)}` }
}
