import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openBrowser, screenshot } from './browser.ts'
import { startCodeServer, type ServerOptions } from './code-server.ts'
import { installDriver } from './driver.ts'
import { waitFor } from './processes.ts'
import type { Scratch } from './scratch.ts'

export type Workbench = Awaited<ReturnType<typeof openWorkbench>>

const THEMES = {
  dark: ['Dark Modern', 'vs-dark'],
  light: ['Light Modern', 'vs'],
  contrast: ['Default High Contrast', 'hc-black'],
}

/** The packaged extension in a real editor, open on the scratch project. Share one for a file of tests. */
export async function openWorkbench(
  scratch: Scratch,
  options: ServerOptions & { url?: (origin: string) => string; locale?: string } = {},
) {
  const inHost = installDriver(scratch)
  const settings = {
    'workbench.colorTheme': THEMES.dark[0],
    'workbench.reduceMotion': 'on',
    'window.dialogStyle': 'custom',
    ...options.settings,
  }
  const [{ server, origin, url }, { browser, page }] = await Promise.all([
    startCodeServer(scratch, { ...options, settings }),
    openBrowser(options.locale),
  ])
  // A language pack would set this; without one, the editor's own text stays English and extensions follow it.
  if (options.locale)
    await page.addInitScript(
      `Object.defineProperty(globalThis, '_VSCODE_NLS_LANGUAGE', { value: '${options.locale.toLowerCase()}' })`,
    )
  async function close() {
    await browser.close()
    await server.stop()
  }
  try {
    await page.goto(options.url?.(origin) ?? url)
    await inHost(async (vscode) => void (await vscode.extensions.getExtension('dsh-bridle.dsh-bridle').activate()))
  } catch (error) {
    await close()
    throw error
  }

  const input = page.locator('.quick-input-widget input[type=text]')
  const picks = page.locator('.quick-input-list .monaco-list-row')
  const execute = (id: string, ...args: unknown[]) =>
    inHost((vscode, id, args) => void vscode.commands.executeCommand(id, ...args), id, args)

  return {
    page,
    input,
    picks,
    inHost,
    /** Starts a command by id, without waiting for it to end. */
    execute,
    /** Runs a command as a user does, from the palette. */
    async command(title: string) {
      await execute('workbench.action.showCommands')
      await input.fill(`>${title}`)
      await picks.filter({ hasText: title }).first().click()
    },
    pick: (text: string | RegExp) => picks.filter({ hasText: text }).first().click(),
    open: (name: string) =>
      inHost(
        async (vscode, path) => void (await vscode.window.showTextDocument(vscode.Uri.file(path))),
        join(scratch.project, name),
      ),
    /** Types into the editor's own file dialog, which overwrites its box until it has listed its first folder. */
    async typePath(path: string) {
      await picks.getByText('..', { exact: true }).first().waitFor()
      await page.locator('.quick-input-progress.active').waitFor({ state: 'hidden' })
      await input.fill(path)
    },
    /** The dialog ignores Enter while it is busy. */
    acceptDialog: () =>
      waitFor('the dialog to close', async () => (await page.keyboard.press('Enter'), input.isHidden())),
    treeItem: (name: string | RegExp) => page.getByRole('treeitem', { name }),
    notification: (text: string | RegExp) => page.locator('.notification-toast').filter({ hasText: text }),
    /** The visible webview. */
    webview: () =>
      page.locator('iframe.webview.ready:visible').last().contentFrame().locator('#active-frame').contentFrame(),
    async theme(name: keyof typeof THEMES) {
      const [label, className] = THEMES[name]
      await inHost(
        (vscode, label) => vscode.workspace.getConfiguration('workbench').update('colorTheme', label, true),
        label,
      )
      await page.locator(`.monaco-workbench.${className}`).waitFor()
    },
    screenshot: (name: string) => screenshot(page, name),
    /** Leaves a picture and the extension's log behind, for a failed test. */
    async explain(name: string) {
      await execute('notifications.showList')
      await screenshot(page, `failed-${name.replace(/\W+/g, '-').slice(0, 60)}`)
      console.error(await page.locator('.notification-list-item').allInnerTexts())
      for (const log of globSync(join(scratch.root, 'editor/logs/**/DSH Bridle.log')))
        console.error(readFileSync(log, 'utf8'))
      await execute('notifications.hideList')
    },
    close,
  }
}
