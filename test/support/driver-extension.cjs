const fs = require('node:fs')
const path = require('node:path')
const vscode = require('vscode')

async function runJob(job) {
  fs.renameSync(`${job}.job`, `${job}.cjs`)
  let outcome
  try {
    outcome = JSON.stringify({ value: await require(`${job}.cjs`)(vscode) })
  } catch (error) {
    outcome = JSON.stringify({ error: error?.stack ?? String(error) })
  }
  fs.writeFileSync(job, outcome)
  fs.renameSync(job, `${job}.result`)
}

function runJobs() {
  for (const name of fs.readdirSync(__dirname))
    if (name.endsWith('.job')) void runJob(path.join(__dirname, name.slice(0, -4)))
}

exports.activate = (context) => {
  const watcher = fs.watch(__dirname, runJobs)
  context.subscriptions.push({ dispose: () => watcher.close() })
  runJobs()
}
