import { parentPort } from 'node:worker_threads'
import { startWorker } from '../../paths/index.ts'
import { failureOf, SearchFailure, type Failure } from '../failure.ts'
import { buildTable } from './build.ts'
import type { Territory } from './disk.ts'
import { saveSnapshot, sectionsOf, type Sections } from './snapshot.ts'

interface BuildOrder {
  territory: Territory
  file: string
}

/** Walks a root, saves its snapshot and returns its table. */
export type Builder = (order: BuildOrder, onProgress: (files: number) => void) => Promise<Sections>

type Report = { files: number } | { sections: Sections } | { failure: Failure }

export const buildInThisThread: Builder = async ({ territory, file }, onProgress) => {
  const sections = sectionsOf(await buildTable(territory, onProgress))
  saveSnapshot(file, sections)
  return sections
}

/** Searches go on meanwhile, and the memory of the walk is freed with the worker. */
export const buildInWorker: Builder = (order, onProgress) =>
  new Promise((resolve, reject) => {
    const options = { workerData: { order }, resourceLimits: { maxYoungGenerationSizeMb: 8 } }
    startWorker('search', reject, options).on('message', (report: Report) => {
      if ('files' in report) onProgress(report.files)
      else if ('sections' in report) resolve(report.sections)
      else reject(new SearchFailure(report.failure.code, report.failure.subject))
    })
  })

/** The other end of `buildInWorker`. */
export async function runBuildOrder(order: BuildOrder): Promise<void> {
  const send = (report: Report, ...moved: ArrayBuffer[]): void => parentPort!.postMessage(report, moved)
  try {
    const sections = await buildInThisThread(order, (files) => send({ files }))
    send({ sections }, ...sections.map(({ buffer }) => buffer as ArrayBuffer))
  } catch (error) {
    send({ failure: failureOf(error) })
  }
}
