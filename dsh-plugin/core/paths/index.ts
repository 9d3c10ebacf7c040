export { bundleRoot, bundleVersion, startWorker, watchWorkers } from './assets.ts'
export { bridleFolder, ensurePrivateFolder, findHomes, type Homes } from './homes.ts'
export { fileStamp, findProjectRoot, realPath } from './project.ts'
export { expandHome, isInside, pathApi, platformOf, samePath, type Platform } from './style.ts'
