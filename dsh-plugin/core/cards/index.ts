export type { Hand } from './checks.ts'
export { dealCards, newHand } from './deal.ts'
export { loadDeck, projectCardsFolder, userCardsFolder, type CardFile } from './deck.ts'
