import { dealCards, newHand, type Hand } from '../core/cards/index.ts'
import { isFromPlugin, messageText } from './compat.ts'
import type { Session } from './dsh-api.ts'
import type { Feature } from './feature.ts'
import { activityOf } from './guard/calls.ts'

/** A card among this many of the latest messages is still in the model's view. */
const RECENT_MESSAGES = 40

export function start(feature: Feature): void {
  const hands = new WeakMap<Session, Hand>()
  // Cards only ever ride on a tool's result, so none can keep a turn going.
  feature.afterTool((exec, result, session) => {
    if (result.isError) return []
    const hand = hands.get(session) ?? newHand()
    hands.set(session, hand)
    const isRecent = (text: string): boolean =>
      session
        .deriveMessages()
        .slice(-RECENT_MESSAGES)
        .some((message) => isFromPlugin(message, feature.source) && messageText(message) === text)
    return dealCards({ activity: activityOf(feature, exec), output: () => messageText(result), hand }, isRecent)
  })
}
