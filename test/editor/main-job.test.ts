import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HOSTS } from '../support/dsh.ts'
import { useEditor } from '../support/editor-suite.ts'
import { DEMO_FILES, storySteps, TASK_TITLE } from '../support/story.ts'
import { installBundleInto } from './pages/bundle.ts'
import { findDenial } from './pages/hook-log.ts'
import { hoverImport, previewText } from './pages/imports.ts'
import { claimInSidebar, showTasks } from './pages/relay.ts'
import { typeInQuickOpen } from './pages/search.ts'

describe.each(HOSTS)('on DSH $name', (host) => {
  const suite = useEditor({ host, files: DEMO_FILES, profiles: [] })

  test(
    'a user installs the bundle, then sees and steers what the agent reads, takes and runs',
    { timeout: 300_000 },
    async () => {
      const { dsh, workbench } = suite
      const { page } = workbench
      const shoot = (step) => workbench.screenshot(`main-job-${host.name}-${step}`)

      await installBundleInto(workbench, 'headless')
      await shoot('1-install')
      const profile = JSON.parse(readFileSync(join(dsh.scratch.dshHome, 'profiles/headless/package.json'), 'utf8'))
      expect(profile.dependencies).toHaveProperty('dsh-bridle')
      await workbench.execute('notifications.clearAll')

      await workbench.open('AGENTS.md')
      await page.locator('.squiggly-error').waitFor()
      const hover = await hoverImport(workbench, '@docs/architecture.md')
      expect(hover).toContain('3.9 KiB')
      expect(hover).toContain('3.1%')
      await shoot('2-hover')
      const preview = await previewText(workbench)
      expect(preview).toContain('金额一律以分为单位')
      await shoot('2-preview')
      await workbench.execute('workbench.action.closeAllEditors')

      dsh.scratch.write({ 'src/cart.ts': '// unsaved work\n' })
      await showTasks(workbench)
      dsh.model.play(
        ...storySteps(async () => {
          await claimInSidebar(workbench, TASK_TITLE)
          await shoot('3-claim')
        }),
      )
      await dsh.headless('Tidy the payment code')
      const [, claim, search, reset] = dsh.model.last().toolResults
      expect(dsh.model.requests[0].userTexts.filter((text) => text === preview)).toHaveLength(1)
      expect(dsh.model.last().userTexts.filter((text) => text === preview)).toHaveLength(1)
      expect(claim).toMatch(/claimed by|held by/)

      await typeInQuickOpen(workbench, 'payment', 'payment-client.ts')
      await shoot('4-quick-open')
      await page.keyboard.press('Enter')
      await page.getByRole('tab', { name: 'payment-client.ts' }).waitFor()
      expect(search).toContain('payment-client.ts')

      expect(reset).toContain('git reset --hard')
      expect(readFileSync(join(dsh.scratch.project, 'src/cart.ts'), 'utf8')).toBe('// unsaved work\n')
      expect(await findDenial(workbench)).toContain('block-destructive-command')
      await shoot('5-hook-log')
    },
  )
})
