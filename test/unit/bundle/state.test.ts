import { spawnSync } from 'node:child_process'
import { readdirSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { profileStates, setEnabled } from '../../../dsh-plugin/core/bundle/index.ts'
import { bundleRoot } from '../../../dsh-plugin/core/paths/index.ts'
import {
  pruneStatuses,
  readIdentity,
  readStatuses,
  statusFolder,
  writeStatus,
} from '../../../dsh-plugin/core/status/index.ts'
import { profilePath } from '../../support/bundle.ts'
import { createScratch, writeFiles } from '../../support/scratch.ts'

const shipped = readIdentity(bundleRoot)!
const deadPid = spawnSync(process.execPath, ['-e', '']).pid
const FAILED = { relay: { state: 'failed', error: 'disk full' } }
let scratch, clock
beforeEach(() => {
  scratch = createScratch()
  clock = Date.now() + 1000
})
afterEach(() => scratch.remove())

const write = (files) => writeFiles(profilePath(scratch, 'web'), files)
const install = ({ version = shipped.version, build = shipped.build, bundles = ['dsh-bridle'] } = {}) =>
  write({
    'package.json': JSON.stringify({ dependencies: { 'dsh-bridle': 'file:x.tgz' }, dsh: { profile: { bundles } } }),
    'node_modules/dsh-bridle/package.json': JSON.stringify({ version }),
    'node_modules/dsh-bridle/dist/build-id': build,
  })
const running = (more = {}) =>
  writeStatus(scratch.homes, {
    profile: 'web',
    pid: process.pid,
    startedAt: ++clock,
    bundleVersion: shipped.version,
    build: shipped.build,
    nodeVersion: '24.0.0',
    features: {},
    ...more,
  })
const finished = (more = {}) => running({ endedAt: clock + 1, ...more })
const state = () => profileStates(scratch.homes)[0]

test.each<[string, string, () => unknown]>([
  ['not-installed', 'DSH has never run', () => {}],
  ['restart-needed', 'DSH has not loaded the bundle yet', () => install()],
  [
    'not-running',
    'the machine was started after the install',
    () => (install(), utimesSync(profilePath(scratch, 'web', 'node_modules/dsh-bridle'), 1, 1)),
  ],
  ['active', 'DSH runs the installed build', () => (install(), running())],
  ['not-running', 'DSH has ended', () => (install(), finished())],
  ['not-running', 'DSH was killed', () => (install(), running({ pid: deadPid }))],
  ['restart-needed', 'only a check is running', () => (install(), running({ check: 'id' }))],
  ['restart-needed', 'DSH runs an earlier build', () => (install(), running({ build: 'earlier' }))],
  ['restart-needed', 'DSH still runs a removed bundle', () => running()],
  ['outdated', 'we ship other bytes at the same version', () => install({ build: 'earlier' })],
  [
    'active',
    'a newer version runs',
    () => (install({ version: '99.0.0', build: 'later' }), running({ build: 'later' })),
  ],
  ['failed', 'a feature failed in the last run', () => (install(), finished({ features: FAILED }))],
  [
    'failed',
    'a clean check followed that run',
    () => (install(), finished({ features: FAILED }), finished({ check: 'id' })),
  ],
  ['failed', 'one of two running copies has a failure', () => (install(), running({ features: FAILED }), running())],
  ['not-running', 'a clean run followed the failure', () => (install(), finished({ features: FAILED }), finished())],
  [
    'not-running',
    'the failed feature was switched off',
    () => (
      install(),
      finished({ features: FAILED }),
      write({ 'cordis.patch.yml': '- { id: dsh-bridle, config: { features: { relay: false } } }' })
    ),
  ],
  [
    'failed',
    'the bundle’s files are gone',
    () => (install(), rmSync(profilePath(scratch, 'web', 'node_modules'), { recursive: true })),
  ],
  ['failed', 'its patch file is broken', () => (install(), write({ 'cordis.patch.yml': '- id: [' }))],
  ['failed', 'its package.json is broken', () => write({ 'package.json': '{' })],
  ['disabled', 'DSH’s Plugins page took the bundle off the list', () => install({ bundles: [] })],
  [
    'disabled',
    'the home’s patch switches it off',
    () => (install(), writeFiles(scratch.dshHome, { 'cordis.patch.yml': '- { id: dsh-bridle, disabled: true }' })),
  ],
])('a profile is %s when %s', (kind, _, arrange) => {
  arrange()
  expect(state().kind).toBe(kind)
})

test('enabling lists the bundle again, and names a home patch that would overrule it', async () => {
  install({ bundles: [] })
  await setEnabled(scratch.homes, 'web', true)
  expect(state().enabled).toBe(true)
  writeFiles(scratch.dshHome, { 'cordis.patch.yml': '- { id: dsh-bridle, disabled: true }' })
  await expect(setEnabled(scratch.homes, 'web', true)).rejects.toThrow(join(scratch.dshHome, 'cordis.patch.yml'))
})

test('pruning keeps what runs, and each profile’s last run and last check', () => {
  for (const more of [{}, {}, { check: 'a' }, { check: 'b' }, { profile: 'other' }]) finished(more)
  running()
  running({ pid: deadPid })
  pruneStatuses(scratch.homes)
  expect(
    readStatuses(scratch.homes).map(({ profile, pid, check, endedAt }) => [
      profile,
      pid === deadPid,
      check,
      endedAt !== undefined,
    ]),
  ).toEqual([
    ['web', true, undefined, true],
    ['web', false, undefined, false],
    ['other', false, undefined, true],
    ['web', false, 'b', true],
  ])
})

test('a damaged status, or one in a later format, is passed over and kept', () => {
  running()
  const later = JSON.stringify({ ...readStatuses(scratch.homes)[0], format: 2 })
  writeFiles(statusFolder(scratch.homes), { 'a.json': '{"prof', 'b.json': 'null', 'c.json': '[]', 'd.json': later })
  pruneStatuses(scratch.homes)
  expect(readStatuses(scratch.homes)).toHaveLength(1)
  expect(readdirSync(statusFolder(scratch.homes))).toHaveLength(5)
})
