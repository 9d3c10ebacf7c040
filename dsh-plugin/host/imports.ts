import { resolveImports } from '../core/imports/index.ts'
import { isFromPlugin } from './compat.ts'
import type { Feature } from './feature.ts'

export function start(feature: Feature): void {
  feature.onStep(({ agent: { session } }, batch) => {
    const present = [...batch, ...session.deriveMessages()].some((message) => isFromPlugin(message, feature.source))
    if (present || !session.header.cwd) return []
    return [resolveImports(feature.homes, session.header.cwd).text].filter(Boolean)
  })
}
