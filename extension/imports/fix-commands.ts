// The quick fixes that ask something, or write outside the document.
import * as vscode from 'vscode'
import { editSettings } from '../../dsh-plugin/core/config/index.ts'
import { sectionsOf } from '../../dsh-plugin/core/imports/index.ts'
import { BridleError, decodeText, formatBytes, t } from '../../dsh-plugin/core/text/index.ts'
import { plainLabel, type Editor } from '../shared/editor.ts'
import { openFiles, realPathOf, uriOf } from './places.ts'
import type { ImportWorkspace } from './workspace.ts'

const MAX_CONVERTED_BYTES = 16 * 1024 * 1024
/** By the editor's own ids. */
const OLD_ENCODINGS = {
  gb18030: 'GBK / GB18030',
  cp950: 'Big5',
  shiftjis: 'Shift JIS',
  euckr: 'EUC-KR',
  windows1252: 'Windows-1252',
  windows1251: 'Windows-1251',
  utf16le: 'UTF-16 LE',
  utf16be: 'UTF-16 BE',
}

/** The text, unless decoding fails or loses something. */
async function reading(decode: () => string | Thenable<string>): Promise<string | undefined> {
  try {
    const text = await decode()
    return text.includes('\0') || text.includes('\uFFFD') ? undefined : text
  } catch {
    return undefined
  }
}

/** Bytes cannot say which old encoding they are in, so the user picks the reading that makes sense. */
async function askForReading(bytes: Uint8Array): Promise<string | undefined> {
  const marked = await reading(() => decodeText(bytes))
  if (marked !== undefined) return marked
  const items = []
  for (const [encoding, label] of Object.entries(OLD_ENCODINGS)) {
    const text = await reading(() => vscode.workspace.decode(bytes, { encoding }))
    if (!text || (encoding.startsWith('utf16') && !bytes.includes(0))) continue
    const start = Math.max(0, text.search(/\P{ASCII}/u) - 20)
    items.push({ label, detail: plainLabel(text.slice(start, start + 100).replace(/\s+/g, ' ')), text })
  }
  const placeHolder = t('Pick the encoding whose sample reads correctly')
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.text
}

async function saveAsUtf8(path: string): Promise<void> {
  const { fs } = vscode.workspace
  const uri = uriOf(path)
  const before = await fs.stat(uri)
  if (before.size > MAX_CONVERTED_BYTES)
    throw new BridleError('too-large', t('{0} is too large to convert here.', path))
  const text = await askForReading(await fs.readFile(uri))
  if (text === undefined) return
  const unsaved = openFiles().some((document) => document.isDirty && realPathOf(document.uri) === path)
  if (unsaved || (await fs.stat(uri)).mtime !== before.mtime)
    throw new BridleError('file-changed', t('{0} has other changes. Save it, then try again.', path))
  await fs.writeFile(uri, Buffer.from(text))
  // An open editor would keep its old encoding, and bring it back at the next save.
  for (const document of openFiles())
    if (realPathOf(document.uri) === path) await vscode.workspace.openTextDocument(document.uri, { encoding: 'utf8' })
}

export function registerFixCommands(editor: Editor, workspace: ImportWorkspace): void {
  editor.command('bridle.imports.saveAsUtf8', async (path: string) => {
    await saveAsUtf8(path)
    workspace.reload()
  })

  editor.command('bridle.imports.allowOutside', async (projectRoot: string, path: string) => {
    await editSettings(editor.homes(), { path: ['projects', projectRoot, 'imports', 'allowOutside'], append: path })
    workspace.reload()
  })

  editor.command('bridle.imports.pickSection', async (uri: vscode.Uri, range: vscode.Range, path: string) => {
    const document = await vscode.workspace.openTextDocument(uri)
    const { version } = document
    const items = sectionsOf(workspace.disk, path).map(({ title, slug, bytes }) => ({
      label: plainLabel(title),
      description: formatBytes(bytes),
      slug,
    }))
    const picked = await vscode.window.showQuickPick(items, { placeHolder: t('Pick the section to import') })
    if (!picked || document.version !== version) return
    const edit = new vscode.WorkspaceEdit()
    edit.replace(uri, range, `#${picked.slug}`)
    await vscode.workspace.applyEdit(edit)
  })
}
