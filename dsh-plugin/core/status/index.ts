export { CHECK_EVENT, CHECK_VARIABLE, HOST_APIS, type HostApi } from './host-apis.ts'
export { readIdentity, type Identity } from './identity.ts'
export {
  FEATURES,
  isRunning,
  machineStart,
  pruneStatuses,
  readStatuses,
  removeStatus,
  statusFolder,
  writeStatus,
  type FeatureName,
  type FeatureState,
  type Status,
} from './status-file.ts'
