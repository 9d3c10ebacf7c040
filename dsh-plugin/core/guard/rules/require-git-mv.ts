// Stops `mv A B` when git tracks A. Patterns, several sources, files that git does not know, a destination outside
// the repository, and the project's own package scripts all pass.
import { listTracked, literalPath } from '../../git/index.ts'
import { isPattern } from '../../shell/index.ts'
import { quoted, type Rule } from '../finding.ts'

const asWord = (path: string): string => (/^[\p{L}\w./-]+$/u.test(path) ? path : `'${path}'`)

export const requireGitMv: Rule = ({ moves, zone: { disk, paths } }) =>
  moves.flatMap(({ command, from: [from = '', ...others], to }) => {
    if (!command || command.packageScript || others.length || isPattern(`${from}${to}`.replaceAll('[', ''))) return []
    const root = disk.isMissing(from) ? undefined : disk.projectRoot(disk.realPath(paths.dirname(from)))
    if (!root || root !== disk.projectRoot(disk.realPath(to))) return []
    const reason = async (): Promise<string | undefined> => {
      if (!(await listTracked(paths.dirname(from), [literalPath(paths.basename(from))])).length) return
      const words = [from, to].map((path) =>
        asWord(paths.relative(command.cwd, path).replaceAll(paths.sep, '/') || '.'),
      )
      const force = disk.isFile(to) ? '-f ' : ''
      return `Git tracks ${quoted(words[0] ?? '')}. Run ${quoted(`git mv ${force}${words.join(' ')}`)} instead, which stages the removal and the addition together.`
    }
    return [{ command, path: from, reason }]
  })
