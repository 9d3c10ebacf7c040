export { FEATURES, readStatuses, writeStatus, type FeatureName, type FeatureState, type Status } from './status-file.ts'
