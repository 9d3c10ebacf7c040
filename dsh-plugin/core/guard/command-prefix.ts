import { matchesWildcard, readGitCommand, type Command } from '../shell/index.ts'

// Every command is held against every prefix of every card.
const prefixes = new Map<string, { program: string; options: string[]; words: string[] }>()

function readPrefix(prefix: string) {
  const known = prefixes.get(prefix)
  if (known) return known
  const [program = '', ...rest] = prefix.trim().split(/\s+/)
  const read = {
    program: program.toLowerCase().replace(/^.*[\\/]|\.(exe|cmd|bat)$/g, ''),
    options: rest.filter((word) => word.startsWith('-')),
    words: rest.filter((word) => !word.startsWith('-')),
  }
  prefixes.set(prefix, read)
  return read
}

/**
 * Whether a command starts with these words. Options may stand between them, so `kubectl delete` also fits
 * `kubectl -n prod delete pod x`; a word may be a pattern.
 */
export function startsWith(command: Command, prefix: string): boolean {
  const { program, options, words } = readPrefix(prefix)
  if (!matchesWildcard(program, command.program)) return false
  const git = readGitCommand(command, process.platform)
  const args = git ? [git.verb, ...git.args] : command.args
  let matched = 0
  for (const [index, word] of args.entries()) {
    if (matched === words.length) break
    const mayBeValue = /^-[^=]*$/.test(args[index - 1] ?? '')
    if (matchesWildcard(words[matched] ?? '', word)) matched++
    else if (!word.startsWith('-') && !mayBeValue) return false
  }
  return (
    matched === words.length &&
    options.every((option) => args.some((word) => matchesWildcard(option, word) || word.startsWith(`${option}=`)))
  )
}
