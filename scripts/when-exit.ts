// Stands in for the `when-exit` package, which `atomically` loads. That one sends SIGINT and SIGTERM a second
// time, and DSH takes a second signal as an order to exit at once, before it has saved its sessions.
export default function whenExit(cleanUp: () => void): void {
  process.once('exit', cleanUp)
}
