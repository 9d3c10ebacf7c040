import type { Values } from '../setting.ts'
import { cards } from './cards.ts'
import { guard } from './guard.ts'
import { imports } from './imports.ts'
import { practice } from './practice.ts'
import { relay } from './relay.ts'
import { search } from './search.ts'

export const SCHEMA = { guard, cards, imports, relay, search, practice }

export type Settings = Values<typeof SCHEMA>
