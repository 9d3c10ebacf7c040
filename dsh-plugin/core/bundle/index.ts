export { installBundle } from './install.ts'
export type { Setup } from './finder.ts'
export { chooseMcpServers, mcpServerState, optionalMcpServers } from './mcp-servers.ts'
export {
  editProfilePatch,
  effectiveRow,
  Expression,
  readProfilePatch,
  type PatchEditor,
  type PatchRow,
} from './patch.ts'
export { listProfiles, type Profile } from './profiles.ts'
export { findDshLaunch } from './toolchain.ts'
