import { chromium, type Page } from 'playwright-core'
import { installChromium } from '../../scripts/install-hosts.ts'
import { repoPath } from '../../scripts/repo.ts'

/** A headless Chromium page that can resolve nothing but loopback. */
export async function openBrowser(locale = 'en-US') {
  const browser = await chromium.launch({
    executablePath: await installChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  })
  const context = await browser.newContext({
    locale,
    viewport: { width: 1360, height: 820 },
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  context.setDefaultTimeout(Number(process.env.UI_TIMEOUT ?? 60_000))
  return { browser, page: await context.newPage() }
}

export const screenshot = (page: Page, name: string) =>
  page.screenshot({ path: repoPath('test/artifacts', `${name}.png`) })
