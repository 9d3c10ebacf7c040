import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { bundleVersion } from '../../../dsh-plugin/core/paths/index.ts'
import { openBrowser, screenshot } from '../../support/browser.ts'
import { HOSTS, startDsh } from '../../support/dsh.ts'
import { writeFiles } from '../../support/scratch.ts'

// The 0.2 wheel nests one package where its workspace controller cannot find it, and so its web UI does not come
// up, with or without the bundle. This row's condition, which DSH runs before the import, shows it the way.
const FIND_NESTED_PACKAGE = {
  id: 'workspace-controller',
  disabled: {
    __jsExpr: `void (globalThis.nestedPackageHook ??= process.getBuiltinModule('module').registerHooks({
      resolve: (name, context, next) => next(name, name === '@deepseek-ai/dsh-host-directory-picker'
        ? { ...context, parentURL: context.parentURL.replace(/dsh-web-app.*/, 'dsh-host-directory-picker-browse/lib/index.js') }
        : context),
    }))`,
  },
}
const SETTINGS = `# Mine.
guard: { rules: { block-destructive-command: ask }, commands: [ { prefix: terraform destroy } ] }
cards: { off: [ git-commit ] }
`

describe.each(HOSTS)('the Settings page in DSH $name', (host) => {
  let dsh, web, browser, page
  const settingsText = () => readFileSync(join(dsh.scratch.dshHome, 'bridle/config.yml'), 'utf8')
  const section = (name) => page.getByRole('region', { name, exact: true })
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  const shoot = (what) => screenshot(page, `practice-settings-${host.name}-${what}`)

  async function post(payload, headers = {}) {
    const sent = request(`${web.origin}${host.name === '0.1' ? '/dsh-bridle' : '/api'}/dsh-bridle`, {
      method: 'POST',
      headers: { ...web.headers, 'content-type': 'application/json', ...headers },
    }).end(JSON.stringify({ type: 'client-request', rpcId: 'one', method: 'dsh-bridle', payload }))
    const [response] = await once(sent, 'response')
    return { status: response.statusCode, text: (await response.toArray()).join('') }
  }

  beforeAll(async () => {
    const files = { 'AGENTS.md': '@notes.md', 'notes.md': `First line.\n${'filler\n'.repeat(200)}Last line.` }
    dsh = await startDsh(host, { profiles: ['web'], files })
    dsh.scratch.writeSettings(SETTINGS)
    const searchOff = { id: 'dsh-bridle', config: { features: { search: false } } }
    web = await dsh.web({ patch: host.name === '0.2' ? [searchOff, FIND_NESTED_PACKAGE] : [searchOff] })
    ;({ browser, page } = await openBrowser())
    await page.goto(web.url)
    await press('Continue')
    if (host.name === '0.2') await press('Account menu')
    await page.getByText('Settings', { exact: true }).click()
    await press('DSH Bridle')
  })
  afterAll(async () => {
    await browser?.close()
    await dsh.stop()
  })

  test('it shows the version, features, rules with their modes, resources and limits', async () => {
    await page.getByRole('heading', { name: `DSH Bridle ${bundleVersion()}` }).waitFor()
    expect(await section('Features').innerText()).toMatch(/Guard\s+Switched on[^]*File search\s+Switched off/)
    const rule = section('Hook points').getByRole('listitem').filter({ hasText: 'block-destructive-command' })
    expect(await rule.innerText()).toContain('Asks first')
    expect(await section('Hook points').innerText()).toMatch(
      /terraform destroy\s+Denies[^]*git-commit\s+Switched off[^]*writing-code\s+Switched on/,
    )
    expect(await section('Bundled resources').innerText()).toMatch(/Skills 13[^]*tdd-workflow[^]* 15[^]* 9[^]* 8[^]* 3/)
    expect(await section('Known limits').innerText()).toContain('run_code')
    await shoot('en-light')
  })

  test('a saved import budget reaches the next session, and a bad one is refused', async () => {
    await page.getByLabel('Bytes per file').fill('99999999999')
    await press('Save changes')
    expect(await page.getByRole('alert').filter({ hasText: 'Not saved' }).innerText()).toContain('maxFileBytes')
    expect(settingsText()).toBe(SETTINGS)

    await page.getByLabel('Bytes per file').fill('200')
    await page.getByLabel('At resume').uncheck()
    await press('Save changes')
    await page.getByText('Saved. No restart is needed.').waitFor()
    expect(settingsText()).toBe(
      `${SETTINGS}imports:\n  maxFileBytes: 200\n  injectOn:\n    - startup\n    - clear\n    - compact\n`,
    )
    await web.prompt(await web.create(), 'Hello')
    expect(dsh.model.last().userTexts.join()).toContain('First line.')
    expect(dsh.model.last().userTexts.join()).not.toContain('Last line.')
  })

  test('the route changes nothing but those settings', async () => {
    const before = settingsText()
    for (const payload of [
      { guard: { rules: { 'block-destructive-command': 'off' } } },
      { imports: { allowOutside: ['~'] } },
      { imports: { maxDepth: 1, files: ['.env'] } },
      { imports: null },
    ])
      expect((await post(payload)).text).toContain('refusal')
    expect(settingsText()).toBe(before)
  })

  test('a foreign Host or Origin is refused', async () => {
    const edit = { imports: { maxDepth: 1 } }
    expect((await post(edit, { host: 'other.example' })).status).toBe(403)
    expect((await post(edit, { origin: 'http://other.example' })).status).toBe(403)
    expect(settingsText()).not.toContain('maxDepth')
    expect((await post({})).status).toBe(200)
  })

  test('it follows a switch to Chinese and to the dark theme', async () => {
    const textColour = () => page.locator('.dsh-bridle').evaluate((node) => getComputedStyle(node).color)
    const light = await textColour()
    await press('General')
    await press('Dark')
    await press('English')
    await page.getByText('中文', { exact: true }).click()
    await press('DSH Bridle')
    expect(await section('功能').innerText()).toMatch(/守卫\s+已开启/)
    expect(await section('内置资源').innerText()).toContain('测试先行')
    expect(await textColour()).not.toBe(light)
    await shoot('zh-dark')
    await section('钩子点').evaluate((node) => node.scrollIntoView())
    await shoot('zh-dark-hooks')
    await page.getByText('记忆笔记').scrollIntoViewIfNeeded()
    await shoot('zh-dark-cards')
    await section('已知限制').scrollIntoViewIfNeeded()
    await shoot('zh-dark-resources')
  })

  test('an open page changes language at once, and is Chinese when DSH names none', async () => {
    await page.evaluate(() => (document.documentElement.lang = 'en'))
    await section('Features').waitFor()
    await page.evaluate(() => document.documentElement.removeAttribute('lang'))
    await expect.poll(() => section('功能').count()).toBe(1)
  })

  test("a feature's error and a bad setting are shown, as text", async () => {
    rmSync(join(dsh.scratch.dshHome, 'sessions/memory'), { recursive: true, force: true })
    writeFiles(dsh.scratch.dshHome, { 'sessions/memory': 'a file in the way' })
    dsh.scratch.writeSettings('<b>bold</b>: 1')
    const id = await web.create()
    dsh.model.play('Words. '.repeat(1500))
    await web.prompt(id, 'Talk')
    await web.command(id, '/compact')
    await page.evaluate(() => dispatchEvent(new Event('focus')))
    await expect.poll(() => section('功能').innerText()).toMatch(/规则与技能\s+出错[^]*EEXIST/)
    expect(await page.locator('.dsh-bridle').innerText()).toContain('设置文件第 1 行：<b>bold</b>')
    await page.getByRole('heading', { name: 'DSH Bridle' }).scrollIntoViewIfNeeded()
    await shoot('zh-errors')
  })
})
