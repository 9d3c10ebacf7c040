// Keeps this process's status file. Nothing here throws: there is nowhere left to report to, and the host must go on.
import { bundleRoot, type Homes } from '../core/paths/index.ts'
import {
  CHECK_VARIABLE,
  HOST_APIS,
  pruneStatuses,
  readIdentity,
  writeStatus,
  type FeatureName,
  type HostApi,
  type Status,
} from '../core/status/index.ts'
import { errorMessage } from '../core/text/index.ts'

export interface Reporter {
  status: Status
  /** Without a feature, the failure is the bundle's as a whole. */
  fail: (error: unknown, feature?: FeatureName) => void
  noteApi: (api: HostApi, works: boolean) => void
  /** Writes the status for the first time. From then on, each change is written at once. */
  open(): void
  close: () => void
}

const MAX_ERROR = 2000
// Read once: after an upgrade, the files on disk are no longer the code that runs.
const identity = readIdentity(bundleRoot)

function quietly<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

export function createReporter(homes: Homes, profile: string, relayRoot?: string): Reporter {
  const status: Status = {
    profile,
    pid: process.pid,
    startedAt: Date.now(),
    bundleVersion: identity?.version ?? '',
    build: identity?.build,
    nodeVersion: process.versions.node,
    relayRoot,
    features: {},
    check: process.env[CHECK_VARIABLE],
  }
  const hostApis: Record<string, boolean> = (status.hostApis = {})
  let opened = false
  let written = ''

  function publish(): void {
    // A feature may fail in the same way at every step.
    const text = JSON.stringify(status)
    if (opened && text !== written) quietly(() => (writeStatus(homes, status), (written = text)))
  }

  function fail(error: unknown, feature?: FeatureName): void {
    const message = quietly(() => errorMessage(error).slice(0, MAX_ERROR)) || 'An error without a message'
    if (feature) status.features[feature] = { state: 'failed', error: message }
    else status.error = message
    publish()
  }

  function close(): void {
    process.off('exit', close)
    status.endedAt ??= Date.now()
    publish()
    quietly(() => pruneStatuses(homes))
  }

  return {
    status,
    fail,
    close,
    open() {
      opened = true
      publish()
      quietly(() => pruneStatuses(homes))
      process.once('exit', close)
    },
    noteApi(api, works) {
      if (hostApis[api] === works) return
      hostApis[api] = works
      for (const feature of works ? [] : HOST_APIS[api])
        if (status.features[feature]?.state === 'active')
          fail(`This DSH no longer offers ${api} as Bridle uses it.`, feature)
      publish()
    },
  }
}
