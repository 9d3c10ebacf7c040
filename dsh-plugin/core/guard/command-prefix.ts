import { matchesWildcard, readGitCommand, type Command } from '../shell/index.ts'

/**
 * Whether a command starts with these words. Options may stand between them, so `kubectl delete` also fits
 * `kubectl -n prod delete pod x`; a word may be a pattern.
 */
export function startsWith(command: Command, prefix: string): boolean {
  const [program = '', ...wanted] = prefix.trim().split(/\s+/)
  if (!matchesWildcard(program.toLowerCase().replace(/^.*[\\/]|\.(exe|cmd|bat)$/g, ''), command.program)) return false
  const git = readGitCommand(command, process.platform)
  const args = git ? [git.verb, ...git.args] : command.args
  const options = wanted.filter((word) => word.startsWith('-'))
  const words = wanted.filter((word) => !word.startsWith('-'))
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
