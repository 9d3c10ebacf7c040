// The product as a new user meets it after `npm start`.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { useEditor } from '../support/editor-suite.ts'
import { DEMO_FILES, playDemo } from '../support/story.ts'
import { logRows } from './pages/hook-log.ts'
import { problemsOf } from './pages/imports.ts'

const WALKTHROUGH = 'dsh-bridle.dsh-bridle#bridle.start'
const viewTitles = ({ page }) => page.locator('.sidebar .pane-header .title').allTextContents()

describe('in English', () => {
  const suite = useEditor({ files: DEMO_FILES, prepare: playDemo })

  test('the four views and the preview show the demo story in every theme', async () => {
    const { workbench } = suite
    await workbench.execute('workbench.view.extension.bridle')
    await workbench.open('AGENTS.md')
    await workbench.command('Bridle: Preview Imports')
    await workbench.webview().locator('#exact-text').waitFor()
    await workbench.treeItem('Write docs/releasing.md').waitFor()
    expect(await viewTitles(workbench)).toEqual(['Tasks', 'Sessions', 'Rules', 'Bundle'])
    expect(await workbench.page.getByText('Not enforced').isVisible()).toBe(false)
    for (const theme of ['light', 'contrast', 'dark']) {
      await workbench.theme(theme)
      await workbench.screenshot(`tour-${theme}`)
    }
  })

  test('each step of the walkthrough has its picture and a command that exists', async () => {
    const { workbench } = suite
    await workbench.execute('workbench.action.closeAllEditors')
    await workbench.execute('workbench.action.openWalkthrough', WALKTHROUGH)
    await workbench.page.getByText('Install the bundle into DSH').first().waitFor()
    await workbench.screenshot('tour-walkthrough')
    const { steps, folder, commands } = await workbench.inHost(async (vscode) => {
      const { packageJSON, extensionPath } = vscode.extensions.getExtension('dsh-bridle.dsh-bridle')
      return {
        steps: packageJSON.contributes.walkthroughs[0].steps,
        folder: extensionPath,
        commands: await vscode.commands.getCommands(),
      }
    })
    expect(steps).toHaveLength(5)
    for (const { description, media } of steps) {
      expect(commands).toContain(/command:([\w.]+)/.exec(description)[1])
      expect(existsSync(join(folder, media.image))).toBe(true)
    }
  })
})

describe('in Chinese', () => {
  const suite = useEditor({ files: DEMO_FILES, prepare: playDemo, locale: 'zh-CN' })

  test('the manifest, the views, the problems and the pages are translated', async () => {
    const { workbench } = suite
    await workbench.execute('workbench.view.extension.bridle')
    await workbench.open('AGENTS.md')
    await workbench.treeItem('Write docs/releasing.md').waitFor()
    expect(await viewTitles(workbench)).toEqual(['任务', '会话', '规则', '插件包'])
    const messages = () =>
      workbench.inHost((vscode) =>
        vscode.languages.getDiagnostics().flatMap(([, found]) => found.map(({ message }) => message)),
      )
    await expect.poll(messages).toEqual([expect.stringMatching(/\p{Script=Han}/u)])

    await workbench.execute('bridle.hookLog.openSession', suite.dsh.model.last().sessionId)
    await logRows(workbench).filter({ hasText: 'git reset --hard' }).click()
    await workbench.webview().getByRole('heading', { name: '参数' }).waitFor()
    await workbench.screenshot('tour-chinese')
  })
})

describe('in an untrusted workspace, with no bundle yet', () => {
  const suite = useEditor({
    files: DEMO_FILES,
    profiles: [],
    untrusted: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  })

  test('the Rules view says that nothing is enforced', async () => {
    await suite.workbench.execute('bridle.rules.focus')
    await expect.poll(() => suite.workbench.page.getByText('Not enforced').isVisible()).toBe(true)
  })

  test('the import linter still works', async () => {
    const { workbench, dsh } = suite
    expect(await workbench.inHost((vscode) => vscode.workspace.isTrusted)).toBe(false)
    await workbench.open('AGENTS.md')
    await expect.poll(() => problemsOf(workbench, join(dsh.scratch.project, 'AGENTS.md'))).toEqual(['5 missing'])
  })
})
