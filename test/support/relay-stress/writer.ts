// Works on a queue until it is killed. Each outcome is logged only after the relay has answered.
import { appendFileSync } from 'node:fs'
import { openRelay } from '../../../dsh-plugin/core/relay/index.ts'
import { asAgent } from '../relay.ts'

const [home, name, log] = process.argv.slice(2)
const desk = openRelay({ home, dshHome: home }).as(asAgent(name))
const pick = (items) => items[Math.floor(Math.random() * items.length)]
// Everyone goes for the same few tasks, so that they collide.
const contested = async (status) => pick((await desk.list({ status, limit: 3 })).tasks)?.id ?? 'none'
const held = []

const push = async (text) => ['created', await desk.push({ title: text })]
const claim = async (id) => ['claimed', await desk.claim(id).then((task) => (held.push(task.id), task))]
const OPERATIONS = [
  push,
  push,
  async (text) => ['created', await desk.push({ title: text, dependsOn: [await contested('open')] })],
  () => claim(),
  async () => claim(await contested('open')),
  async (text) => ['finished', await desk.finish(held.pop() ?? (await contested('claimed')), text)],
  async () => ['released', await desk.release(held.pop() ?? (await contested('claimed')))],
  async (text) => ['edited', await desk.edit(await contested(), { description: text })],
  async (text) => ['handoff', await desk.writeHandoff(text)],
  async () => ['listed', await desk.list()],
]

for (let count = 0; ; count++) {
  const text = `${name} ${count}`
  const [action, { id }] = await pick(OPERATIONS)(text).catch((error) => {
    if (!['refused', 'nothing-ready', 'not-found', 'busy'].includes(error.code)) throw error
    return [error.code === 'busy' ? 'busy' : 'refused', {}]
  })
  appendFileSync(log, `${JSON.stringify({ action, id, name, text, count })}\n`)
}
