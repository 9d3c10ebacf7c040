export { SearchClient } from './client.ts'
export { searchOnce, searchStatus } from './once.ts'
export type { Place, SearchAnswer } from './types.ts'
