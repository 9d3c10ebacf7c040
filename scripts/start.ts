// `npm start`: a real editor on a demo project, after a real DSH has played the demo story in a scratch home.
import { randomBytes } from 'node:crypto'
import { homedir } from 'node:os'
import { join } from 'node:path'
import which from 'which'
import { editorProfile, startCodeServer } from '../test/support/code-server.ts'
import { DSH_01, startDsh } from '../test/support/dsh.ts'
import { startProcess } from '../test/support/processes.ts'
import type { Scratch } from '../test/support/scratch.ts'
import { DEMO_FILES, playDemo } from '../test/support/story.ts'
import { installDsh01, installEditor } from './install-hosts.ts'
import { repoPath, run } from './repo.ts'

const step = (number: number, text: string): void => console.log(`[${number}/4] ${text}…`)

/** In a remote terminal or WSL, `code` drives the user's own window and ignores a separate profile. */
function desktopEditor(): string | null {
  const { VSCODE_IPC_HOOK_CLI, WSL_DISTRO_NAME, DISPLAY, WAYLAND_DISPLAY } = process.env
  const noScreen = process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY
  return VSCODE_IPC_HOOK_CLI || WSL_DISTRO_NAME || noScreen ? null : which.sync('code', { nothrow: true })
}

function openDesktop(code: string, scratch: Scratch): ReturnType<typeof startProcess> {
  const env = { XAUTHORITY: join(homedir(), '.Xauthority'), ...process.env, ...scratch.env }
  const profile = editorProfile(scratch)
  run(code, [...profile, '--install-extension', repoPath('dist/dsh-bridle.vsix')], scratch.root, env)
  const args = [
    '--disable-workspace-trust',
    '--new-window',
    '--wait',
    scratch.project,
    join(scratch.project, 'AGENTS.md'),
  ]
  console.log('\nVS Code is opening on the demo project.')
  return startProcess(code, [...profile, ...args], { cwd: scratch.root, env })
}

async function openInBrowser(scratch: Scratch): Promise<ReturnType<typeof startProcess>> {
  installEditor()
  const password = randomBytes(12).toString('hex')
  const { server, url } = await startCodeServer(scratch, { password })
  console.log(`\n  URL       ${url}\n  Password  ${password}`)
  return server
}

step(1, 'Packaging the extension and the bundle')
run(process.execPath, ['scripts/package.ts'])
step(2, 'Installing DSH and the bundle in a scratch home')
installDsh01()
const dsh = await startDsh(DSH_01, { files: DEMO_FILES })
try {
  step(3, 'Running the demo story in DSH, with a scripted model')
  await playDemo(dsh)
  step(4, 'Opening the editor')
  const code = desktopEditor()
  const editor = code ? openDesktop(code, dsh.scratch) : await openInBrowser(dsh.scratch)
  console.log(
    '\nHover an @import in AGENTS.md, then open DSH Bridle in the activity bar. Ctrl+C ends the demo and deletes it.',
  )
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void editor.stop())
  await editor.finished()
} finally {
  await dsh.stop()
}
