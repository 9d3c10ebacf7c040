import type { Command } from 'commander'
import { statSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import type { ImportProblem, Resolution } from '../core/imports/index.ts'
import { findHomes, isInside } from '../core/paths/index.ts'
import { BridleError, errorMessage, formatBytes, t } from '../core/text/index.ts'
import { jsonCommand, print, printable, type OutputOptions } from './output.ts'

interface Options extends OutputOptions {
  text?: boolean
  nested: boolean
}

const shown = (file: string): string => (isInside(file, process.cwd()) ? relative(process.cwd(), file) : file)

const problemLine = ({ file, line, column, severity, code, message }: ImportProblem): string =>
  `${shown(file)}:${line}:${column}: ${severity}: ${message} [${code}]`

function summary({ nodes, problems, used, budget }: Resolution): string {
  if (!nodes.length && !problems.length) return t('There is no instruction file here, such as AGENTS.md.')
  const count = (wanted: string): number => problems.filter(({ severity }) => severity === wanted).length
  const files = nodes.filter(({ content }) => content !== undefined).length
  return t(
    'Files imported: {0} ({1} of {2}). Errors: {3}. Warnings: {4}.',
    files,
    formatBytes(used),
    formatBytes(budget),
    count('error'),
    count('warning'),
  )
}

/** A CI container may have no git, or one that distrusts the checkout. */
function withoutNested(error: unknown): string[] {
  console.error(printable(t('Instruction files in subfolders were not checked: {0}', errorMessage(error))))
  return []
}

async function lint(dir: string, options: Options): Promise<void> {
  const [cwd, homes] = [resolve(dir), findHomes()]
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new BridleError('not-a-folder', t('{0} is not a folder. Name the folder that a session starts in.', cwd))
  const { nestedFolders, resolveWithNested } = await import('../core/imports/index.ts')
  const resolution = resolveWithNested(homes, cwd, options.nested ? await nestedFolders(cwd).catch(withoutNested) : [])
  const { text, nodes, problems, budget, used, settingsProblems } = resolution

  for (const { file, line, key, message } of settingsProblems)
    console.error(printable(`${shown(file)}:${line}:1: warning: ${key && `${key}: `}${message}`))
  if (options.text && !options.json) for (const problem of problems) console.error(printable(problemLine(problem)))
  const files = nodes
    .filter(({ status, sameAs }) => status !== 'instructions' && !sameAs)
    .map(({ path, label, status, bytes }) => ({ path, label, status, bytes }))
  print(options, { text, files, problems, budget, used }, () =>
    options.text ? text : [...problems.map(problemLine), summary(resolution)].join('\n'),
  )
  if (problems.some(({ severity }) => severity === 'error')) process.exitCode = 1
}

export function addImportsCommands(program: Command): void {
  jsonCommand(program, 'imports [dir]', t('check the @imports of the instruction files'))
    .option('--text', t('print the text that the agent is given'))
    .option('--no-nested', t('leave out the instruction files below the folder'))
    .action((dir: string | undefined, options: Options) => lint(dir ?? '.', options))
}
