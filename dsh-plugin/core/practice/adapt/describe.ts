import { formatBytes, t } from '../../text/index.ts'
import type { Action, ImportPlan } from './plan.ts'

/** The plan as people read it, the same in the editor and on the command line. */
export function describeImport(plan: ImportPlan): string {
  const notes = new Map(
    plan.skills.map(({ name, from, replacesBundled }) => {
      const origin = t('made from {0}', from)
      return [`${name}/SKILL.md`, replacesBundled ? t("{0}; used instead of Bridle's own", origin) : origin]
    }),
  )
  const filesTo = (action: Action): string[] =>
    plan.files
      .filter((file) => file.action === action)
      .map(({ path }) => (notes.has(path) ? `${path}  (${notes.get(path)})` : path))
  const unchanged = filesTo('unchanged').length
  const catalogBytes = plan.skills.reduce((sum, skill) => sum + skill.catalogBytes, 0)
  const sections: [string, string[]][] = [
    [t('New files:'), filesTo('create')],
    [t('Files to update:'), filesTo('update')],
    [t('Files to remove, as the plugin no longer has them:'), filesTo('remove')],
    [t('Kept as they are, because you changed them:'), filesTo('keep')],
    [t('Not carried over:'), plan.leftOut.map(({ path, reason }) => `${path}: ${reason}`)],
  ]
  return [
    [
      t('Plugin: {0}, in {1}', plan.plugin, plan.source),
      t('Writes to: {0}', plan.skillsFolder),
      t('Its descriptions add about {0} to every model request.', formatBytes(catalogBytes)),
    ].join('\n'),
    ...sections.filter(([, lines]) => lines.length).map(([title, lines]) => [title, ...lines].join('\n  ')),
    ...(unchanged ? [t('Files already up to date: {0}', unchanged)] : []),
  ].join('\n\n')
}
