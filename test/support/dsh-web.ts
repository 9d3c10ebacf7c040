// Drives DSH's web API, which differs between the hosts. Only tests use it.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { WebSocket } from 'ws'
import { waitFor, type startProcess } from './processes.ts'

export interface Approval {
  request: { toolName?: string; reason?: string }
  answer(outcome: 'allowed-once' | 'rejected'): Promise<unknown>
}

export async function connectWeb(
  server: ReturnType<typeof startProcess>,
  line: '0.1' | '0.2',
  project: string,
  events: (sessionId: string) => { type: string }[],
) {
  const [url] = await server.printed(/http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/)
  const { origin } = new URL(url)
  const login = await fetch(url, { redirect: 'manual' })
  const headers = {
    origin,
    cookie: login.headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; '),
  }

  async function post(path: string, body: object) {
    const response = await fetch(`${origin}/api/${path}`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`)
    return response.json()
  }

  async function rpc(method: string, payload: object) {
    const { result } = await post(method, { type: 'client-request', rpcId: randomUUID(), method, payload })
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  const session = (verb: string, request: object) =>
    line === '0.1' ? rpc(`session.${verb}`, request) : rpc(`session/${verb}`, { args: { request } })

  const approvals: Approval[] = []
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/api/${line === '0.1' ? 'events' : 'remote'}.mux`, {
    headers,
  })
  let clientId: string
  socket.on('message', (data: Buffer) => {
    const { rpcId, payload, value } = JSON.parse(data.toString())
    if (value?.type === 'ready') clientId = value.clientId
    if (value?.event === 'approval/request')
      approvals.push({
        request: value.request,
        answer: (outcome) =>
          rpc('$events/result', {
            args: { clientId, eventId: value.eventId, outcome: { kind: 'result', value: outcome } },
          }),
      })
    if (payload?.type === 'approval/requested')
      approvals.push({
        request: payload,
        answer: (outcome) =>
          post('respond', {
            type: 'client-response',
            rpcId,
            result: { ok: true, value: { sessionId: payload.sessionId, approvalId: payload.approvalId, outcome } },
          }),
      })
  })
  await once(socket, 'open')
  socket.on('error', () => {})
  if (line === '0.2')
    socket.send(JSON.stringify({ type: 'open', streamId: 'events', endpoint: '$events', payload: { args: {} } }))

  function endedTurns(sessionId: string): number {
    try {
      return events(sessionId).filter(({ type }) => type === 'turn/end').length
    } catch {
      return -1 // DSH is writing a frame.
    }
  }

  const settledTurns = async (sessionId: string) => (await waitFor('a whole log', () => endedTurns(sessionId) + 1)) - 1
  // A fork's log is written a moment after it is made, and the turns that it inherits are not new ones.
  const inherited = new Map<string, number>()

  return {
    url,
    origin,
    headers,
    server,
    rpc,
    session,
    create: async (more: object = {}): Promise<string> =>
      (await session('create', { cwd: project, ...more })).sessionId,
    async fork(sessionId: string): Promise<string> {
      const turns = await settledTurns(sessionId)
      const child = (await session('fork', { sessionId })).sessionId
      inherited.set(child, turns)
      return child
    },
    /** Sends a prompt, and waits until the end of its turn is in the log. */
    async prompt(sessionId: string, text: string) {
      const before = Math.max(await settledTurns(sessionId), inherited.get(sessionId) ?? 0)
      await session('prompt', {
        sessionId,
        mode: 'queue',
        content: [{ type: 'text', text }],
        ...(line === '0.2' && { requestId: randomUUID() }),
      })
      await waitFor('the turn to end', () => endedTurns(sessionId) > before)
    },
    /** Runs a slash command such as `/compact`. */
    command: (agentId: string, text: string) =>
      rpc('commands/execute', {
        args: { agentId, line: text, [line === '0.1' ? 'images' : 'submittedAttachments']: [] },
      }),
    nextApproval: () => waitFor('an approval request', () => approvals.shift()),
    stop: () => (socket.terminate(), server.stop()),
  }
}
