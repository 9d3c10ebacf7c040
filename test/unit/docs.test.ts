import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { repoPath } from '../../scripts/repo.ts'
import { SETTINGS_PAGE, settingsPage } from '../../scripts/settings-page.ts'

const read = (file) => readFileSync(file, 'utf8')
const pages = globSync(repoPath('{*,docs/*}.md'))
const anchorsOf = (file) =>
  [...read(file).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  )

test('the settings reference matches the schema; npm run docs rewrites it', () => {
  expect(read(SETTINGS_PAGE)).toBe(settingsPage())
})

test('every link in the manual leads to a file and a heading that exist', () => {
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? resolve(dirname(page), path) : page
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
      })
      .map(([link]) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})

test('the extension and the bundle have one version', () => {
  const [extension, bundle] = ['package.json', 'dsh-plugin/package.json'].map((file) =>
    JSON.parse(read(repoPath(file))),
  )
  expect(bundle.version).toBe(extension.version)
})
