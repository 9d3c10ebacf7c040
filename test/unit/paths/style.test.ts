import fc from 'fast-check'
import { expect, test } from 'vitest'
import { expandHome, findHomes, isInside, pathApi, platformOf } from '../../../dsh-plugin/core/paths/index.ts'

test.each([
  ['C:\\WS\\App\\src', 'c:/ws/app', 'win32', true],
  ['D:\\ws\\app', 'C:\\ws\\app', 'win32', false],
  ['/Users/A/cafe\u0301/x', '/users/a/caf\u00e9', 'darwin', true],
  ['/WS/app', '/ws', 'linux', false],
  ['/ws/app-backup', '/ws/app', 'linux', false],
  ['/ws/app/../other', '/ws/app', 'linux', false],
  ['/ws', '/', 'linux', true],
])('%s inside %s on %s is %s', (path, folder, platform, inside) => {
  expect(isInside(path, folder, platform)).toBe(inside)
})

test('a child is inside its parent and never the reverse, on every platform', () => {
  const names = fc.array(fc.stringMatching(/^[a-zA-Z中文_-]{1,5}$/), { minLength: 1, maxLength: 4 })
  fc.assert(
    fc.property(fc.constantFrom('linux', 'darwin', 'win32'), names, names, (platform, above, below) => {
      const parent = pathApi(platform).join(platform === 'win32' ? 'C:\\' : '/', ...above)
      const child = pathApi(platform).join(parent, ...below)
      expect([isInside(child, parent, platform), isInside(parent, child, platform)]).toEqual([true, false])
    }),
  )
})

test('a drive or a share makes a Windows path anywhere', () => {
  expect(['C:\\ws', 'c:/ws', '\\\\server\\share'].map(platformOf)).toEqual(['win32', 'win32', 'win32'])
  expect(platformOf('/ws')).not.toBe('win32')
})

test('only a leading ~ of its own means the home folder', () => {
  expect(['~', '~/a', '~a', 'a/~'].map((path) => expandHome(path, '/h'))).toEqual(['/h', '/h/a', '~a', 'a/~'])
  expect(findHomes(' ', '/h').dshHome).toBe('/h/.dsh')
})
