import { loadSettings, type Settings } from '../config/index.ts'
import { findProjectRoot, realPath, type Homes } from '../paths/index.ts'
import { createBoundary } from './boundary.ts'
import { markCycles } from './cycles.ts'
import { Disk } from './disk.ts'
import { statementsOf, writeMessage } from './message.ts'
import { reconcile, startingFiles } from './stock-loader.ts'
import type { Resolution } from './types.ts'
import { Walk } from './walk.ts'

interface ResolveOptions {
  /** Shares what was read between calls, and carries unsaved text. */
  disk?: Disk
  /** The instruction files that a running DSH has loaded, by its own names for them. */
  loadedByDsh?: string[]
}

const topFolder = (cwd: string): string => findProjectRoot(cwd) ?? cwd

/** The settings of a session in `cwd`. */
export const importSettings = (homes: Homes, cwd: string): Settings['imports'] =>
  loadSettings(homes, realPath(topFolder(cwd))).settings.imports

/** Everything that a session in `cwd` is given through imports, and everything that is wrong with them. */
export function resolveImports(
  homes: Homes,
  cwd: string,
  { disk = new Disk(), loadedByDsh }: ResolveOptions = {},
): Resolution {
  const top = topFolder(cwd)
  const projectRoot = realPath(top)
  const { settings, origins, problems: allSettingsProblems } = loadSettings(homes, projectRoot)
  const { files, instructionFiles, allowOutside, template, maxTotalBytes } = settings.imports
  const home = realPath(homes.home)
  const expected = startingFiles(disk, homes, top, cwd, instructionFiles)
  const { starting, later } = loadedByDsh
    ? reconcile(disk, top, expected, loadedByDsh)
    : { starting: expected, later: [] }

  const walk = new Walk(disk, home, createBoundary(projectRoot, home, allowOutside), settings.imports)
  for (const file of starting) walk.addInstructionFile(file)
  for (const path of files)
    walk.addListedFile(path, projectRoot, { ...origins.get('imports.files')!, column: 1, length: 0 })
  walk.run()
  // A file that DSH loads later gets what is left of the budget, and displaces nothing.
  for (const file of later) walk.addInstructionFile(file)
  walk.run()

  const { nodes, used } = walk
  markCycles(nodes)
  const problems = nodes.flatMap((node) => node.problems)
  const text = writeMessage(statementsOf(nodes), template)
  const settingsProblems = allSettingsProblems.filter(({ key }) => !key || key.startsWith('imports'))
  return { cwd, projectRoot, text, template, budget: maxTotalBytes, used, nodes, problems, settingsProblems }
}
