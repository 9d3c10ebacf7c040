// Commands that people wrote for ordinary work: the package scripts and README snippets of the installed packages.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hostPath } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'

const SNIPPET = /^```(sh|bash|shell|console|zsh|powershell|pwsh|ps1)\s*\n([^]*?)^```/gm

function packagesIn(modules: string): string[] {
  return (existsSync(modules) ? readdirSync(modules) : []).flatMap((name) => {
    const folder = join(modules, name)
    return name.startsWith('@') ? packagesIn(folder) : [folder, ...packagesIn(join(folder, 'node_modules'))]
  })
}

export function ordinaryCommands(): { tool: string; command: string }[] {
  const commands = new Map<string, string>()
  const roots = [
    repoPath('node_modules'),
    ...['dsh-0.1', 'editor', 'peers'].map((host) => hostPath(host, 'node_modules')),
  ]
  for (const folder of roots.flatMap(packagesIn)) {
    const read = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '')
    for (const script of Object.values(JSON.parse(read('package.json') || '{}').scripts ?? {}))
      if (typeof script === 'string') commands.set(script, 'bash')
    for (const [, language, text] of (read('README.md') || read('readme.md')).matchAll(SNIPPET)) {
      // In a transcript, only the lines after a prompt are commands.
      for (const command of text.match(/(?<=^\s*[$>] ).*/gm) ?? [text.trim()])
        commands.set(command, language.startsWith('p') ? 'pwsh' : 'bash')
    }
  }
  return [...commands].map(([command, tool]) => ({ tool, command }))
}
