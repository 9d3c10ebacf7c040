// Stands in for `npx <package>`, so that no real server is ever fetched. The package's name picks the behaviour.
const wanted = process.argv.slice(2).find((word) => !word.startsWith('-'))
if (wanted.startsWith('computer-use')) process.exit(1)
const silent = wanted.startsWith('chrome-devtools')

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'stand-in', version: '1.0.0' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'started', description: 'How it was started.', inputSchema: { type: 'object' } }],
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: `${wanted} in ${process.cwd()}` }] }),
}

require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line)
    const reply = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: method } }
    if (id !== undefined && !silent) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }))
  })
