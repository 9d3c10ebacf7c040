import type * as doctor from './doctor.ts'

export { formatCheck, type Dialog, type Question } from './dialog.ts'
export type { Setup } from './finder.ts'
export { installBundle, type Result } from './install.ts'
export { editProfilePatch } from './patch.ts'
export { chooseMcpServers, mcpServerState, optionalMcpServers } from './mcp-servers.ts'
export { findProfile, listProfiles, type Profile } from './profiles.ts'
export { featureLabel } from './row.ts'
export { profileStates, stateFolders, stateLabel, type ProfileState, type StateKind } from './state.ts'
export { setEnabled, setFeatures } from './switches.ts'
export { findDshLaunch, INSTALL_DSH, Toolchain } from './toolchain.ts'
export { uninstallBundle } from './uninstall.ts'

// The doctor needs the other engines, which the status bar should not wait for.
export const runDoctor: typeof doctor.runDoctor = async (...args) => (await import('./doctor.ts')).runDoctor(...args)
