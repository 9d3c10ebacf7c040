import { existsSync } from 'node:fs'
import { Document, isNode, isSeq } from 'yaml'
import { bridleFolder, ensurePrivateFolder, type Homes } from '../paths/index.ts'
import { BridleError, t } from '../text/index.ts'
import { checkSettingsText, userSettingsFile } from './load.ts'
import { isEmpty, parseSettingsFile } from './parse.ts'

/** `path` starts with `['projects', root]` for one project's section. `set: undefined` removes the key. */
export type SettingsEdit = { path: string[] } & ({ set: unknown } | { append: unknown })

function applyEdit(document: Document, edit: SettingsEdit): void {
  // A key with nothing under it is a null, which cannot take children.
  if (isEmpty(document.contents)) document.contents = document.createNode({})
  for (let depth = 1; depth < edit.path.length; depth++) {
    const parent = edit.path.slice(0, depth)
    const node = document.getIn(parent, true)
    if (isNode(node) && isEmpty(node))
      document.setIn(parent, Object.assign(document.createNode({}), { commentBefore: node.comment }))
  }
  if ('append' in edit) {
    if (isSeq(document.getIn(edit.path))) document.addIn(edit.path, document.createNode(edit.append))
    else document.setIn(edit.path, document.createNode([edit.append]))
  } else if (edit.set !== undefined) document.setIn(edit.path, edit.set)
  else if (document.hasIn(edit.path)) document.deleteIn(edit.path)
}

/** Changes the user's settings file, keeping its comments. It refuses a broken file and a bad value. */
export async function editSettings(homes: Homes, ...edits: SettingsEdit[]): Promise<void> {
  const [{ writeFile }, { default: lockfile }] = await Promise.all([import('atomically'), import('proper-lockfile')])
  const file = userSettingsFile(homes)
  ensurePrivateFolder(bridleFolder(homes))
  // The default reaction to a lost lock is an uncaught throw, which would kill the host.
  const release = await lockfile.lock(file, {
    realpath: false,
    retries: { retries: 40, minTimeout: 20, maxTimeout: 400 },
    onCompromised() {},
  })
  try {
    const parsed = existsSync(file) ? parseSettingsFile(file) : { document: new Document() }
    if (!('document' in parsed))
      throw new BridleError(
        'settings-unreadable',
        t('Fix {0}, line {1}, first: {2}', file, parsed.line, parsed.message),
      )
    const problemsNow = () => checkSettingsText(homes, file, String(parsed.document))
    const before = new Set(problemsNow().map(({ key, message }) => key + message))
    for (const edit of edits) applyEdit(parsed.document, edit)
    const added = problemsNow().find(({ key, message }) => !before.has(key + message))
    if (added) throw new BridleError('bad-setting', `${added.key}: ${added.message}`)
    await writeFile(file, parsed.document.toString({ lineWidth: 0 }))
  } finally {
    await release()
  }
}
