import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readBody } from 'node:stream/consumers'
import { chatStream, messagesStream, readRequest, type Call, type WireRequest } from './model-protocols.ts'

export type ModelRequest = ReturnType<typeof readRequest> & {
  sessionId: string
  body: WireRequest
  bytes: number
  time: number
}
/** Text ends the turn; calls run; `{status, error}` is an HTTP failure. */
export type Reply = string | Call | Call[] | { status: number; error: object }
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)
export type Model = Awaited<ReturnType<typeof startModel>>

export const call = (name: string, input: object = {}): Call => ({ name, arguments: input })
export const bash = (command: string, more: object = {}): Call =>
  call('bash', { command, description: 'Run it', ...more })

/** A scripted model on loopback. Title and compaction requests are answered aside, and use up no step. */
export async function startModel() {
  const requests: ModelRequest[] = []
  const compactions: ModelRequest[] = []
  let script: (request: ModelRequest) => Reply | Promise<Reply> = () => 'Done.'
  let callCount = 0

  async function answer(request: ModelRequest, compacting: boolean): Promise<Reply> {
    if (compacting) return (compactions.push(request), 'Summary: the work goes on.')
    if (!request.tools.length) return 'Scripted session'
    requests.push(request)
    return script(request)
  }

  const server = createServer((incoming, response) => {
    readBody(incoming)
      .then(async (raw) => {
        const body: WireRequest = JSON.parse(raw)
        const sessionId = String(incoming.headers['x-deepseek-harness-session-id'])
        const request = {
          ...readRequest(body),
          sessionId,
          body,
          bytes: Buffer.byteLength(raw),
          time: performance.now(),
        }
        const reply = await answer(request, 'x-deepseek-harness-compact' in incoming.headers)
        if (typeof reply === 'object' && 'status' in reply)
          return void response.writeHead(reply.status).end(JSON.stringify({ error: reply.error }))
        const calls =
          typeof reply === 'string' ? [] : [reply].flat().map((made) => ({ ...made, id: `call_${++callCount}` }))
        const stream = incoming.url?.endsWith('/messages') ? messagesStream : chatStream
        response.writeHead(200, { 'content-type': 'text/event-stream' })
        response.end(stream({ text: typeof reply === 'string' ? reply : '', calls }, Math.ceil(raw.length / 4)))
      })
      .catch((error) => response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } })))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** The agent steps since the last `play` or `respond`, of every session. */
    requests,
    compactions,
    last: () => requests.at(-1)!,
    /** Answers agent steps with these in order, whichever session asks, and then with "Done.". */
    play(...steps: Step[]) {
      this.respond((request) => {
        const step = steps.shift() ?? 'Done.'
        return typeof step === 'function' ? step(request) : step
      })
    },
    respond(next: typeof script) {
      requests.length = compactions.length = 0
      script = next
    },
    stop: () => void server.close().closeAllConnections(),
  }
}
