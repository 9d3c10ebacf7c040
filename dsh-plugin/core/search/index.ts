export { SearchClient } from './client.ts'
export { searchOnce, searchStatus } from './once.ts'
export type { Hit, IndexStatus, Place, SearchAnswer, SearchRequest, SearchStatus } from './types.ts'
