// Where programs live when they are not on PATH, as in an editor that was started from the desktop.
import { readdirSync, readFileSync } from 'node:fs'
import { expandHome, pathApi, type Platform } from '../paths/index.ts'
import { decodeText } from '../text/index.ts'

export interface Machine {
  home: string
  platform: Platform
  env: NodeJS.ProcessEnv
}

/** Windows ignores the case of a variable's name, but a copy of its environment does not. */
export const variable = ({ env, platform }: Machine, name: string): string | undefined =>
  platform === 'win32' ? Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1] : env[name]

export const splitPath = (path: string, platform: Platform): string[] =>
  path.split(pathApi(platform).delimiter).map((entry) => entry.replace(/^"(.*)"$/, '$1'))

/** A setting of npm. Many users move its folders to another drive. */
function npmSetting(machine: Machine, key: string): string | undefined {
  const fromEnv = variable(machine, `npm_config_${key}`) ?? variable(machine, `NPM_CONFIG_${key.toUpperCase()}`)
  try {
    const npmrc = () => decodeText(readFileSync(pathApi(machine.platform).join(machine.home, '.npmrc')))
    const value = fromEnv ?? new RegExp(`^\\s*${key}\\s*=\\s*"?(.+?)"?\\s*$`, 'm').exec(npmrc())?.[1]
    return value?.replace(/\$\{(\w+)\}/g, (_, name: string) => variable(machine, name) ?? '')
  } catch {
    return undefined
  }
}

// `$NAME` is a variable, and a place whose variable is unset is skipped. `*` is each folder there, highest first.
const PLACES = {
  posix: {
    managers: [
      '$PREFIX/bin',
      '$PNPM_HOME',
      '$PNPM_HOME/bin',
      '~/.local/share/pnpm',
      '~/.local/share/pnpm/bin',
      '~/Library/pnpm',
      '~/Library/pnpm/bin',
      '~/.npm-global/bin',
      '$VOLTA_HOME/bin',
      '~/.volta/bin',
      '$NVM_DIR/versions/node/*/bin',
      '~/.nvm/versions/node/*/bin',
      '~/.local/share/fnm/node-versions/*/installation/bin',
      '~/Library/Application Support/fnm/node-versions/*/installation/bin',
      '~/.local/share/mise/installs/node/*/bin',
      '~/.asdf/installs/nodejs/*/bin',
      '~/.bun/bin',
      '~/.yarn/bin',
      '~/.local/bin',
      '/opt/homebrew/bin',
      '/home/linuxbrew/.linuxbrew/bin',
      '/usr/local/bin',
      '/usr/bin',
    ],
    npx: ['$CACHE/_npx/*/node_modules/.bin', '~/.npm/_npx/*/node_modules/.bin'],
    desktop: [
      '/Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin',
      '~/Applications/DeepSeek Harness.app/Contents/Resources/runtime/cli/bin',
      '/opt/DeepSeek Harness/resources/runtime/cli/bin',
    ],
  },
  win32: {
    managers: [
      '$PREFIX',
      '$APPDATA/npm',
      '$PNPM_HOME',
      '$PNPM_HOME/bin',
      '$LOCALAPPDATA/pnpm',
      '$LOCALAPPDATA/pnpm/bin',
      '$LOCALAPPDATA/Volta/bin',
      '$ProgramFiles/Volta',
      '$NVM_SYMLINK',
      '$NVM_HOME/*',
      '$APPDATA/nvm/*',
      '$LOCALAPPDATA/nvm/*',
      '$APPDATA/fnm/node-versions/*/installation',
      '~/scoop/shims',
      '~/scoop/apps/nodejs/current/bin',
      '~/.bun/bin',
      '$LOCALAPPDATA/Yarn/bin',
      '~/.local/bin',
      '$LOCALAPPDATA/Programs/Python/*/Scripts',
      '$APPDATA/Python/*/Scripts',
      '$ProgramFiles/nodejs',
    ],
    npx: ['$CACHE/_npx/*/node_modules/.bin', '$LOCALAPPDATA/npm-cache/_npx/*/node_modules/.bin'],
    desktop: [
      '$LOCALAPPDATA/Programs/DeepSeek Harness/resources/runtime/cli/bin',
      '$ProgramFiles/DeepSeek Harness/resources/runtime/cli/bin',
    ],
  },
}

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
  } catch {
    return []
  }
}

/** The folders of one kind on this machine, in the order to try them. */
export function knownFolders(machine: Machine, kind: keyof typeof PLACES.posix): string[] {
  const paths = pathApi(machine.platform)
  const valueOf = (name: string): string | undefined =>
    name === 'PREFIX' || name === 'CACHE' ? npmSetting(machine, name.toLowerCase()) : variable(machine, name)

  return PLACES[machine.platform === 'win32' ? 'win32' : 'posix'][kind].flatMap((place) => {
    const [, name, before, after] = /^(?:\$(\w+))?(.*?)(?:\/\*(.*))?$/.exec(place)!
    const start = name ? valueOf(name) : ''
    if (name && !start) return []
    const folder = paths.join(expandHome(`${start}${before}`, machine.home))
    return after === undefined ? [folder] : subfolders(folder).map((child) => paths.join(folder, child, after))
  })
}
