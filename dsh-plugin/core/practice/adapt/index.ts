export { applyImport } from './apply.ts'
export { describeImport } from './describe.ts'
export { changesOf, planImport } from './plan.ts'
