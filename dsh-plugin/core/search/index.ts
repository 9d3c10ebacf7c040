export { searchFiles, type Hit, type SearchAnswer } from './search.ts'
