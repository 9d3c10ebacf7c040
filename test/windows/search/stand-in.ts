import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, win32 } from 'node:path'
import { run } from '../../../scripts/repo.ts'

export function compileStandIn(folder) {
  const program = join(folder, 'stand-in.exe')
  run('x86_64-w64-mingw32-gcc', ['-O1', '-o', program, join(import.meta.dirname, 'es.c')])
  return program
}

/** Puts the stand-in into a folder as es.exe, with Everything running and these Windows paths indexed. */
export function installStandIn(program, folder, paths) {
  const write = (name, text) =>
    text === undefined
      ? rmSync(join(folder, name), { force: true })
      : writeFileSync(join(folder, name), text, 'utf16le')
  mkdirSync(folder, { recursive: true })
  cpSync(program, join(folder, 'es.exe'))
  const byName = paths.toSorted((a, b) => win32.basename(a).localeCompare(win32.basename(b)))
  write('db.txt', byName.join('\n'))
  write('running.txt', '')
  return {
    folder,
    /** The name of the running instance, or nothing when Everything is not running. */
    runAs: (instance) => write('running.txt', instance),
    failWith: (code) => write('exit.txt', String(code)),
    addApp: () => cpSync(program, join(folder, 'Everything.exe')),
    calls: () =>
      existsSync(join(folder, 'calls.txt'))
        ? readFileSync(join(folder, 'calls.txt'), 'utf16le').trim().split('\n')
        : [],
  }
}
