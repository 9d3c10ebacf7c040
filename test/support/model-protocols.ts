// DSH 0.1 speaks OpenAI's chat completions and DSH 0.2 Anthropic's messages. Tests see one shape.

export interface Call {
  name: string
  arguments: object
}

export interface Answer {
  text: string
  calls: (Call & { id: string })[]
}

interface Block {
  type?: string
  text?: string
  content?: Content
}
type Content = string | Block[] | null | undefined

export interface WireRequest {
  system?: Content
  messages: { role: string; content: Content }[]
  tools?: { name?: string; function?: { name: string } }[]
}

const blocks = (content: Content): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
const textOf = (content: Content) =>
  blocks(content)
    .map((block) => block.text ?? '')
    .join('')

export function readRequest({ system, messages, tools = [] }: WireRequest) {
  const of = (role: string) => messages.filter((message) => message.role === role)
  const userBlocks = of('user').flatMap(({ content }) => blocks(content))
  return {
    system:
      textOf(system) +
      of('system')
        .map(({ content }) => textOf(content))
        .join(''),
    tools: tools.map((tool) => tool.name ?? tool.function!.name),
    /** Each user-role text, injected ones included, in order. */
    userTexts: userBlocks.filter(({ type }) => type === 'text').map(({ text }) => text!),
    toolResults: [...of('tool'), ...userBlocks.filter(({ type }) => type === 'tool_result')].map(({ content }) =>
      textOf(content),
    ),
  }
}

export function chatStream({ text, calls }: Answer, tokens: number): string {
  const tool_calls = calls.map(({ id, name, arguments: input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }))
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...(calls.length ? { tool_calls } : { content: text }) } }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: calls.length ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: tokens, completion_tokens: 5 },
    },
  ]
  return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`
}

export function messagesStream({ text, calls }: Answer, tokens: number): string {
  const parts = calls.length
    ? calls.map(({ id, name, arguments: input }) => [
        { type: 'tool_use', id, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ])
    : [
        [
          { type: 'text', text: '' },
          { type: 'text_delta', text },
        ],
      ]
  const events = [
    {
      type: 'message_start',
      message: { id: 'scripted', role: 'assistant', content: [], usage: { input_tokens: tokens, output_tokens: 0 } },
    },
    ...parts.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 5 },
    },
    { type: 'message_stop' },
  ]
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}
