import { loadDeck } from '../../core/cards/index.ts'
import { editImportSettings, readOverview, type Overview } from '../../core/practice/index.ts'
import { errorMessage } from '../../core/text/index.ts'
import { serveBehindFence, type Connection } from '../compat.ts'
import type { Feature } from '../feature.ts'
import { withServices } from './support.ts'

/** The Settings page's one call: it saves `imports` if given, and answers with today's overview. */
export function startSettingsRoute(feature: Feature): void {
  async function answer(payload: unknown): Promise<{ overview: Overview } | { refusal: string }> {
    try {
      const { imports, ...others } = { ...(payload as { imports?: unknown }) }
      if (Object.keys(others).length) return { refusal: 'Only the import settings can be changed here.' }
      if (imports !== undefined) await editImportSettings(feature.homes, imports)
      return { overview: readOverview(feature.homes, loadDeck(feature.homes)) }
    } catch (error) {
      return { refusal: errorMessage(error) }
    }
  }

  withServices<{ connection: Connection }>(feature, ['connection'], ({ connection }) =>
    serveBehindFence(connection, 'dsh-bridle', answer),
  )
}
