import { loadSettings } from '../config/index.ts'
import { maskSecrets } from '../secrets/index.ts'
import { CHECKS, type Hand, type Occasion } from './checks.ts'
import { loadDeck, type Card } from './deck.ts'
import { firingTest } from './triggers.ts'

/** However many cards a project brings, one call's result stays readable. The rest come with a later call. */
const MAX_PER_CALL = 4

export const newHand = (): Hand => ({ shownAt: new Map(), edits: 0 })

/** A card's text cannot close its wrapper, and a project's card does not speak as Bridle. */
function render({ name, source, body }: Card, detail: string): string {
  const title = `${source === 'project' ? 'Project' : 'Bridle'} card: ${name}`
  const text = [title, body, detail].filter(Boolean).join('\n')
  return `<system-reminder>\n${maskSecrets(text).replace(/<(?=\s*\/?\s*system-reminder)/gi, '&lt;')}\n</system-reminder>`
}

/** The cards that a call which has just run brings, as texts for the model. */
export async function dealCards(
  occasion: Occasion,
  isRecent: (text: string) => boolean,
  now = Date.now(),
): Promise<string[]> {
  const { activity, hand } = occasion
  const { homes, project } = activity.zone
  const fires = firingTest(activity)
  const cards = loadDeck(homes, project).filter((card): card is Card => 'body' in card && fires(card))
  if (!cards.length) return []
  const { off, debounceSeconds } = loadSettings(homes, project).settings.cards
  const dealt: string[] = []
  for (const card of cards.filter(({ name }) => !off.includes(name))) {
    const check = CHECKS.get(card.name)
    // A card is advice: when git cannot answer, it is left out.
    const detail = check ? await Promise.resolve(check(occasion)).catch(() => undefined) : ''
    const key = `${card.name}\n${detail}`
    const waited = now - (hand.shownAt.get(key) ?? -Infinity)
    if (
      detail === undefined ||
      waited < (card.debounceSeconds ?? debounceSeconds) * 1000 ||
      dealt.length >= MAX_PER_CALL
    )
      continue
    const text = render(card, detail)
    if (isRecent(text)) continue
    hand.shownAt.set(key, now)
    dealt.push(text)
  }
  return dealt
}
