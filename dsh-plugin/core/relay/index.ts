export { openRelay, relayRoot, type Relay, type Task } from './store.ts'
