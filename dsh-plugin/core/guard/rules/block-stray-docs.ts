// Stops a new .md or .txt file that the agent typed into some corner of the project. Conventional names and folders,
// ignored paths, a program's captured output, and folders that already track such files all pass.
import { isIgnored, listTracked } from '../../git/index.ts'
import { isKnown, matchesPath, UNKNOWN, type Write } from '../../shell/index.ts'
import { quoted, type Finding, type Rule } from '../finding.ts'
import { isTestMaterial } from '../test-material.ts'
import type { Zone } from '../zone.ts'

const DOCUMENT = /\.(md|txt)$/i
// The name may carry a language, as README.zh-CN.md does, but not a topic, as SECURITY_AUDIT.md does.
const CONVENTIONAL_NAME =
  /^(readme|change(log|s)|history|news|releas(es|ing)|contribut(ing|ors)|code[-_]of[-_]conduct|security|support|governance|maintainers|authors|credits|notice|copying|patents|citation|upgrad(e|ing)|install|architecture|roadmap|agents?|claude|gemini|qwen|skill|pull_request_template|issue_template|third[-_]party[-_](notices|licenses))([._-]([a-z]{2}([-_][a-z]{2,4})?|local|override))?\.(md|txt)$|^(un)?licen[cs]e([.-].*)?$/i
const READ_BY_TOOLS =
  /^((.*[-_.])?(requirements|constraints)([-_.].*)?|cmakelists|conanfile|meson_options|robots|humans|llms(-full)?|(app-)?ads|runtime|version|packages|apt|top_level|entry_points|\..*)\.txt$/i
const CONVENTIONAL_FOLDER =
  /^(\..+|_?docs?|documentation|文档|wiki|man|adrs?|rfcs?|public|static|assets|resources|content|_?posts|blog|pages|templates?|prompts|skills|locales?|i18n|requirements|licenses|changelogs?(\.d)?|changes|newsfragments|node_modules)$/i

/** A folder that is new takes after the nearest one that exists. The project's root never counts. */
async function tracksSuchFiles(zone: Zone, path: string): Promise<boolean> {
  let folder = zone.paths.dirname(path)
  while (zone.disk.isMissing(folder)) folder = zone.paths.dirname(folder)
  if (!zone.within(zone.project, folder)?.length) return false
  return (await listTracked(folder, [`:(glob,icase)*${zone.paths.extname(path)}`])).length > 0
}

function judgeWrite(zone: Zone, { command, path: given }: Write, places: string[]): Finding[] {
  const path = zone.paths.isAbsolute(given) ? zone.disk.realPath(given) : given
  const names = zone.within(zone.project, path)
  const name = names?.at(-1)
  if (
    !names ||
    !name ||
    !isKnown(names.slice(0, -1).join('')) ||
    CONVENTIONAL_NAME.test(name) ||
    READ_BY_TOOLS.test(name)
  )
    return []
  const isWelcome =
    names.slice(0, -1).some((folder) => CONVENTIONAL_FOLDER.test(folder)) ||
    isTestMaterial(zone, path) ||
    places.some((place) => matchesPath(zone.fold(place.replace(/^\.[\\/]/, '')), zone.fold(names.join('/'))))
  if (isWelcome || zone.disk.isFile(path)) return []
  const reason = `${quoted(zone.name(path))} would be a new document outside the project's places for them. Give summaries and reports in your reply; put lasting documentation in README.md or under docs/, and scratch files in the temp folder.`
  // In a submodule, only its own git can answer.
  const root = zone.disk.projectRoot(zone.paths.dirname(path))
  if (!root) return [{ command, path, reason }]
  const unlessExpected = async (): Promise<string | undefined> => {
    const excuses = await Promise.all([isIgnored(root, path), tracksSuchFiles(zone, path)])
    return excuses.includes(true) ? undefined : reason
  }
  return [{ command, path, reason: unlessExpected }]
}

export const blockStrayDocs: Rule = ({ writes, zone }, { docPlaces }) => {
  const documents = writes.filter(
    ({ path, replaces, command }) => DOCUMENT.test(path) && replaces === undefined && !command?.packageScript,
  )
  // A heading or an exit code beside a program's output does not make a text file a document.
  const isCaptured = ({ path, authored, content }: Write): boolean =>
    /\.txt$/i.test(path) && (!authored || content.includes(UNKNOWN))
  const captured = new Set(documents.filter(isCaptured).map(({ path }) => path))
  return documents
    .filter(({ path, authored }) => authored && !captured.has(path))
    .flatMap((write) => judgeWrite(zone, write, docPlaces))
}
