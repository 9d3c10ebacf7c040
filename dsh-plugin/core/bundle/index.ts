export { formatCheck, type Check, type Dialog, type Question } from './dialog.ts'
export { runDoctor, type Report } from './doctor.ts'
export type { Setup } from './finder.ts'
export { installBundle, type Result } from './install.ts'
export {
  editProfilePatch,
  effectiveRow,
  Expression,
  readProfilePatch,
  type PatchEditor,
  type PatchRow,
} from './patch.ts'
export { chooseMcpServers, mcpServerState, optionalMcpServers } from './mcp-servers.ts'
export { findProfile, listProfiles, type Profile } from './profiles.ts'
export { featureLabel } from './row.ts'
export { profileStates, stateFolders, stateLabel, type ProfileState, type StateKind } from './state.ts'
export { setEnabled, setFeatures } from './switches.ts'
export { findDshLaunch, INSTALL_DSH, Toolchain } from './toolchain.ts'
export { uninstallBundle } from './uninstall.ts'
