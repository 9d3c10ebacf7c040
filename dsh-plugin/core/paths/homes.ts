import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { expandHome } from './style.ts'

/** The two folders that everything else is found from. Engines take them as data. */
export interface Homes {
  home: string
  dshHome: string
}

export function findHomes(dshHome = process.env.DSH_HOME, home = homedir()): Homes {
  return { home, dshHome: resolve(expandHome(dshHome?.trim() || '~/.dsh', home)) }
}

export const bridleFolder = (homes: Homes, ...parts: string[]): string => join(homes.dshHome, 'bridle', ...parts)

export function ensurePrivateFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}
