// A program of its own: `node mcp-launcher.cjs <program> <args…>` runs an MCP server for DSH.
// DSH's start waits minutes for a server that never answers, but not for one that exits. So a server that is
// still silent at BRIDLE_MCP_DEADLINE is ended. DSH then starts, and tries it again in the background.
import spawn from 'cross-spawn'

/** DSH 0.2 follows a failed probe with a second launch, for which its start waits too. */
const SECOND_LAUNCH_MS = 5000

const [program = '', ...args] = process.argv.slice(2)
const remaining = Number(process.env.BRIDLE_MCP_DEADLINE) - Date.now()
if (remaining <= 0 && remaining > -SECOND_LAUNCH_MS) process.exit(1)

const server = spawn(program, args, { stdio: 'pipe', windowsHide: true })
function giveUp(): void {
  server.kill()
  process.exit(1)
}

const deadline = remaining > 0 ? setTimeout(giveUp, remaining) : undefined
server.stdout!.on('data', (chunk: Buffer) => chunk.includes('jsonrpc') && clearTimeout(deadline))
server.on('error', (error) => console.error(error.message))
server.on('close', (code) => process.stdout.write('', () => process.exit(code ?? 1)))
process.on('SIGTERM', giveUp)

// A server that has ended cannot be written to; its `close` reports that.
process.stdin.pipe(server.stdin!.on('error', () => {}))
server.stdout!.pipe(process.stdout.on('error', giveUp))
server.stderr!.pipe(process.stderr)
