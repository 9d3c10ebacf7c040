import { defineConfig } from 'vitest/config'

const project = (name: string, groupOrder: number, timeout: number) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    setupFiles: ['test/support/seed.ts'],
    globalSetup: [`test/support/setup-${name}.ts`],
    testTimeout: timeout,
    hookTimeout: timeout * 2,
    expect: { requireAssertions: true, poll: { timeout: timeout / 4, interval: 100 } },
    sequence: { groupOrder },
    // An editor, its browser and a DSH fill two cores by themselves.
    maxWorkers: name === 'editor' ? 1 : 2,
  },
})

export default defineConfig({
  test: {
    projects: [
      project('unit', 0, 60_000),
      project('dsh', 1, 120_000),
      project('editor', 2, 120_000),
      project('windows', 3, 180_000),
    ],
  },
})
