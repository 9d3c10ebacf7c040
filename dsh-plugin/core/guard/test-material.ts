import type { Zone } from './zone.ts'

const TEST_FOLDER = /^(_{0,2}(tests?|fixtures?|mocks|snapshots)_{0,2}|specs?|e2e|test[-_]?data|examples?)$/i

/** Whether a file lies in a tests, fixtures or examples folder of the project. Folders above the project do not count. */
export const isTestMaterial = (zone: Zone, path: string): boolean =>
  zone
    .within(zone.project, path)
    ?.slice(0, -1)
    .some((name) => TEST_FOLDER.test(name)) ?? false
