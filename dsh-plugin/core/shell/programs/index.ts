// What the programs that matter to the guard would do, in whichever shell they are started.
import { recordCommand, type Program, type Scope } from '../scope.ts'
import { UNKNOWN_OUTPUT, type Output } from '../values.ts'
import { splitLast } from '../wildcard.ts'
import { FILE_PROGRAMS } from './files.ts'
import { FIND_PROGRAMS } from './find.ts'
import { git } from './git.ts'
import { INTERPRETERS } from './inline-code.ts'
import { PACKAGE_PROGRAMS } from './packages.ts'
import { runByPath } from './script-files.ts'
import { SHELLS } from './shells.ts'
import { TEXT_PROGRAMS } from './text.ts'
import { unknownProgram, WRAPPERS } from './wrappers.ts'

const PROGRAMS = new Map<string, Program>([
  ...FILE_PROGRAMS,
  ...FIND_PROGRAMS,
  ...INTERPRETERS,
  ...PACKAGE_PROGRAMS,
  ...SHELLS,
  ...TEXT_PROGRAMS,
  ...WRAPPERS,
  ['git', git],
])

const SCOPED_PROGRAMS = new Map([
  ['@angular/cli', 'ng'],
  ['@nestjs/cli', 'nest'],
  ['@vue/cli-service', 'vue-cli-service'],
])

/** `/usr/bin/python3.12`, `Git.EXE` and `vite@latest` are python, git and vite. */
function programName(word: string): string {
  const scoped = SCOPED_PROGRAMS.get(word.replace(/(?<=.)@.*/, ''))
  const name = scoped ?? splitLast(word)[1].toLowerCase()
  return name.replace(/\.(exe|cmd|bat|com)$|(?<=.)@.*/, '').replace(/^(python[\d.]*|py)$/, 'python')
}

export function runProgram(words: string[], scope: Scope, input: Output): Output {
  const [name, ...args] = words
  if (!name) return UNKNOWN_OUTPUT
  const command = recordCommand(scope, programName(name), args)
  const fromFile = runByPath(words, scope, input)
  return (
    fromFile ?? (PROGRAMS.get(command.program) ?? unknownProgram)({ command, args, scope, input }) ?? UNKNOWN_OUTPUT
  )
}
