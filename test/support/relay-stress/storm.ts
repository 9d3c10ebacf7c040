// Runs many writers on one queue, kills them at random, and prints an audit. It also runs on Windows.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { audit } from './audit.ts'

const home = import.meta.dirname
const [processes, operations, kills] = process.argv.slice(2).map(Number)
const logs = []
const crashes = []

function startWriter() {
  const name = `writer-${logs.length}`
  const log = join(home, `${name}.log`)
  writeFileSync(log, '')
  logs.push(log)
  const child = spawn(process.execPath, [join(home, 'writer.mjs'), home, name, log], { stdio: 'inherit' })
  return { child, log, ended: once(child, 'exit').then(() => child.killed || crashes.push(name)) }
}

const kill = ({ child, ended }) => (child.kill('SIGKILL'), ended)
const answerLines = () => logs.flatMap((log) => readFileSync(log, 'utf8').split('\n').slice(0, -1))
const writers = Array.from({ length: processes }, startWriter)

let killed = 0
for (let done = 0; (done < operations || killed < kills) && !crashes.length; done = answerLines().length) {
  await sleep(20 + Math.random() * 60)
  if (done / operations < (killed + 1) / (kills + 1)) continue
  // The writer that answered last is the likeliest to be inside a commit.
  const times = writers.map(({ log }) => statSync(log).size && statSync(log).mtimeMs)
  const victim = killed++ % 2 ? Math.floor(Math.random() * processes) : times.indexOf(Math.max(...times))
  await kill(writers[victim])
  writers[victim] = startWriter()
}
await Promise.all(writers.map(kill))

const answers = answerLines().map((line) => JSON.parse(line))
const gaveUp = answers.filter(({ action }) => action === 'busy').length
console.log(JSON.stringify({ operations: answers.length, killed, crashes, gaveUp, ...(await audit(home, answers)) }))
