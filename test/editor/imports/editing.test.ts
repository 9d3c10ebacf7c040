import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { useEditor } from '../../support/editor-suite.ts'
import { writeFiles } from '../../support/scratch.ts'
import { activeText, hoverImport, previewText, problemsOf, quickFix, setText } from '../pages/imports.ts'

const lines = (count, text) => `- ${text}\n`.repeat(count)
const FILES = {
  'AGENTS.md':
    '# Shop\n\nRead @docs/architecture.md first.\n\n- @docs/guide.md#testing\n- @文档/接口\\ 约定.md\n- @docs/schema.sql\n',
  'docs/architecture.md': `# Architecture\n\nFollow @style.md and @releasing.md\n\n${lines(400, 'Each service owns its tables.')}`,
  'docs/style.md': `# Style\n\n${lines(300, 'Small files, plain functions.')}`,
  'docs/guide.md': `# Building\n\nRun make.\n\n# Testing\n\n${lines(200, 'Name tests as sentences.')}`,
  'docs/schema.sql': 'create table orders (id integer);\n'.repeat(2500),
  '文档/接口 约定.md': `# 接口约定\n\n${lines(200, '金额一律以分为单位。')}`,
  'pkg/AGENTS.md': '@gone.md\n',
  'old.md': Buffer.from('cbb5c3f7cec4b5b50a', 'hex'),
  '.env': 'A=1\n',
}

const suite = useEditor({
  files: FILES,
  profiles: [],
  settings: { 'files.autoSave': 'off' },
  // Only in a saved workspace can a folder be added without restarting the extensions.
  prepare: ({ scratch }) => {
    writeFiles(scratch.root, { 'two.code-workspace': JSON.stringify({ folders: [{ path: scratch.project }] }) })
    writeFiles(scratch.root, { 'second/CLAUDE.md': '\n@b.md\n', 'shared/team.md': 'Team rules\n' })
  },
  url: (origin) => `${origin}/?workspace=${encodeURIComponent(join(suite.dsh.scratch.root, 'two.code-workspace'))}`,
})
let workbench, page, scratch
const pathOf = (name) => join(scratch.project, name)
const problems = (name = 'AGENTS.md') => expect.poll(() => problemsOf(workbench, pathOf(name)))
const text = () => expect.poll(() => activeText(workbench))
const saved = (name) => expect.poll(() => existsSync(pathOf(name)) && readFileSync(pathOf(name), 'utf8'))

beforeEach(async () => {
  ;({
    workbench,
    dsh: { scratch },
  } = suite)
  page = workbench.page
  await workbench.open('AGENTS.md')
})
afterEach(async () => {
  await page.keyboard.press('Escape')
  await workbench.inHost(async (vscode) => {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document)
      await vscode.commands.executeCommand('workbench.action.files.revert')
    }
    await vscode.commands.executeCommand('workbench.action.closeAllEditors')
  })
})

test('sizes show in the hover, beside each import and in the status bar', async () => {
  await page
    .locator('.view-line')
    .filter({ hasText: /architecture\.md\s*12\.6\sKiB\s\+\s9\.4\sKiB/ })
    .waitFor()
  await page.locator('.statusbar-item').filter({ hasText: '97.7 KiB / 128 KiB' }).waitFor()
  await page.locator('.squiggly-error').waitFor()
  const hover = await hoverImport(workbench, '@docs/architecture.md')
  for (const part of [
    pathOf('docs/architecture.md'),
    '12.6 KiB, about 3856 tokens: 9.8%',
    'add 9.4 KiB',
    '30.3 KiB is left',
    '███▓▓░',
  ])
    expect(hover).toContain(part)
  await workbench.screenshot('imports-hover')
  await page.keyboard.press('Escape')
  expect(await hoverImport(workbench, '@docs/schema.sql')).toContain('Cut at the limit for one file')
  await workbench.screenshot('imports-hover-cut')
})

test('the preview shows the exact text, follows typing, and leads to each file', async () => {
  expect(await previewText(workbench)).toBe(JSON.parse(scratch.bridle(['imports', '--json']).stdout).text)
  const preview = workbench.webview()
  expect(await preview.locator('.bar span').count()).toBe(5)
  for (const theme of ['light', 'contrast', 'dark']) {
    await workbench.theme(theme)
    await preview.locator(`body.vscode-${theme === 'contrast' ? 'high-contrast' : theme}`).waitFor()
    await workbench.screenshot(`imports-preview-${theme}`)
  }
  await preview.getByRole('button', { name: 'docs/style.md' }).click()
  await text().toContain('# Style')
  await setText(workbench, 'Typed <b>just</b> now')
  await expect.poll(() => preview.locator('#exact-text').textContent()).toContain('Typed <b>just</b> now')
  await workbench.open('pkg/AGENTS.md')
  await preview.getByText('pkg/gone.md does not exist.').waitFor()
})

test('a problem shows as it is typed, also on the import that leads to it, and goes when the file appears', async () => {
  await problems().toEqual(['3 missing', '7 truncated'])
  await problems('docs/architecture.md').toEqual(['3 missing'])
  await problems('pkg/AGENTS.md').toEqual(['1 missing'])
  await workbench.open('docs/style.md')
  await page.locator('.view-line').filter({ hasText: 'Small' }).first().click()
  await page.keyboard.press('Control+Home')
  await page.keyboard.type('@new/later.md ')
  await problems('docs/style.md').toEqual(['1 missing'])
  scratch.write({ 'docs/new/later.md': '', 'docs/releasing.md': '' })
  await problems('docs/style.md').toEqual([])
  await saved('docs/style.md').toBe(FILES['docs/style.md'])
  await problems().toEqual(['7 truncated'])
  rmSync(pathOf('docs/new'), { recursive: true })
  await problems().toEqual(['3 missing', '7 truncated'])
})

test("a second workspace folder, the user's global file and the settings are all followed live", async () => {
  await workbench.inHost(
    (vscode, path) => vscode.workspace.updateWorkspaceFolders(1, 0, { uri: vscode.Uri.file(path) }),
    join(scratch.root, 'second'),
  )
  await problems('../second/CLAUDE.md').toEqual(['2 missing'])
  const global = () => expect.poll(() => problemsOf(workbench, join(scratch.dshHome, 'AGENTS.md')))
  writeFiles(scratch.dshHome, { 'AGENTS.md': '@~/mine.md' })
  await global().toEqual(['1 missing'])
  writeFiles(scratch.home, { 'mine.md': '' })
  await global().toEqual([])
  scratch.writeSettings('imports: { maxFileBytes: 100000 }')
  await problems().toEqual([])
})

test('Ctrl+click opens an import at its heading', async () => {
  await page
    .locator('.view-line')
    .getByText('guide.md')
    .click({ modifiers: ['ControlOrMeta'] })
  const cursorLine = (vscode) => {
    const { document, selection } = vscode.window.activeTextEditor
    return document.lineAt(selection.active).text
  }
  await expect.poll(() => workbench.inHost(cursorLine)).toBe('# Testing')
})

test('folders, files and headings complete after @', async () => {
  const suggestions = page.locator('.suggest-widget.visible .monaco-list-row')
  async function accept(typed, label) {
    await page.keyboard.type(typed)
    await suggestions.filter({ hasText: label }).first().click()
  }
  await setText(workbench, '')
  await accept('@', 'docs/')
  await accept('gu', 'guide.md')
  await accept('#', 'testing')
  await accept(' @', '文档/')
  await accept('', '约定.md')
  await text().toBe('@docs/guide.md#testing @文档/接口\\ 约定.md')
})

test.each([
  ['See @docs/stlye.md.', 'Change to @docs/style.md', 'See @docs/style.md.'],
  ['See @./guide.md#testing', 'Change to @./docs/guide.md', 'See @./docs/guide.md#testing'],
  ['See @Docs/Style.md', 'Change to @docs/style.md', 'See @docs/style.md'],
  ['See @docs/guide.md#tseting!', 'Change to #testing', 'See @docs/guide.md#testing!'],
  ['@docs/style.md\n- @./docs/style.md\nEnd', 'Remove the repeated', '@docs/style.md\nEnd'],
  ['@docs/style.md\nSee @./docs/style.md too', 'Remove the repeated', '@docs/style.md\nSee ./docs/style.md too'],
])('%j has the fix %j', async (before, title, after) => {
  await setText(workbench, before)
  await quickFix(workbench, before.slice(before.lastIndexOf('@')), title)
  await text().toBe(after)
  await problems().toEqual([])
})

test('fixes import one section, allow an outside file, convert an old encoding and create a file', async () => {
  await setText(workbench, '@docs/guide.md\n@../shared/team.md\n@old.md\n@plans/next.md\n@.env')
  await problems().toEqual(['2 outside-project', '3 not-text', '4 missing', '5 secret-file'])
  await quickFix(workbench, '@docs/guide.md', 'Import one section')
  await workbench.pick('Building')
  await text().toContain('@docs/guide.md#building\n')
  await quickFix(workbench, '@../shared', 'Allow this project')
  await problems().toEqual(['3 not-text', '4 missing', '5 secret-file'])
  await quickFix(workbench, '@old.md', 'as UTF-8')
  await workbench.picks.filter({ hasText: '说明文档' }).waitFor()
  await workbench.screenshot('imports-encoding')
  await workbench.pick('说明文档')
  await saved('old.md').toBe('说明文档\n')
  await quickFix(workbench, '@plans', 'Create plans/next.md')
  await page.getByRole('tab', { name: 'next.md' }).waitFor()
  await problems().toEqual(['5 secret-file'])
})

test('an open instruction file that DSH would drop for being UTF-16 is converted, and stays UTF-8', async () => {
  scratch.write({ 'wide/AGENTS.md': Buffer.from('\uFEFF# 规则\n', 'utf16le') })
  await workbench.open('wide/AGENTS.md')
  await problems('wide/AGENTS.md').toEqual(['1 not-loaded'])
  await quickFix(workbench, '# 规则', 'as UTF-8')
  await problems('wide/AGENTS.md').toEqual([])
  await page.locator('.statusbar-item').getByText('UTF-8', { exact: true }).waitFor()
  await setText(workbench, '# 新规则\n')
  await workbench.execute('workbench.action.files.save')
  await saved('wide/AGENTS.md').toBe('# 新规则\n')
})

test('imports follow a rename and a move, and are saved', async () => {
  async function move(from, to) {
    const rename = (vscode, from, to) => {
      const edit = new vscode.WorkspaceEdit()
      edit.renameFile(vscode.Uri.file(from), vscode.Uri.file(to))
      return vscode.workspace.applyEdit(edit)
    }
    // The editor asks before it lets an extension join in a move.
    const agreed = page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' }).click()
    await Promise.all([workbench.inHost(rename, pathOf(from), pathOf(to)), agreed])
  }
  await move('docs/architecture.md', 'design/big picture.md')
  await saved('AGENTS.md').toContain('Read @design/big\\ picture.md first.')
  await saved('design/big picture.md').toContain('Follow @../docs/style.md and')
  await move('docs', 'manual')
  await saved('AGENTS.md').toContain('- @manual/guide.md#testing\n')
  await saved('design/big picture.md').toContain('Follow @../manual/style.md and')
})
