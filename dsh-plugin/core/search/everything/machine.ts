// The two places that can reach Everything: Windows, and WSL through its interop.
import { delimiter, isAbsolute } from 'node:path'

export interface Machine {
  isWsl: boolean
  env: NodeJS.ProcessEnv
  /** Undefined for a path that Windows has no drive for. */
  toWindows(path: string): string | undefined
  fromWindows(path: string): string | undefined
}

function wslToWindows(path: string): string | undefined {
  const [, drive, rest = ''] = /^\/mnt\/([a-z])(\/.*)?$/s.exec(path) ?? []
  return drive && `${drive.toUpperCase()}:${rest.replaceAll('/', '\\')}`
}

function wslFromWindows(path: string): string | undefined {
  const [, drive, rest = ''] = /^([a-z]):(\\.*)$/is.exec(path) ?? []
  return drive && `/mnt/${drive.toLowerCase()}${rest.replaceAll('\\', '/')}`
}

export function findMachine(env: NodeJS.ProcessEnv): Machine | undefined {
  if (process.platform === 'win32') return { isWsl: false, env, toWindows: (path) => path, fromWindows: (path) => path }
  if (env.WSL_DISTRO_NAME || env.WSL_INTEROP)
    return { isWsl: true, env, toWindows: wslToWindows, fromWindows: wslFromWindows }
}

/** A relative entry would run a program of the project's choosing. */
export const pathFolders = ({ env }: Machine): string[] =>
  (env.PATH ?? '').replaceAll('"', '').split(delimiter).filter(isAbsolute)
