// Sends each folder of a search to the back end that covers it, and joins their hits in one ranking.
import { sep } from 'node:path'
import type { Builder } from './builtin/builder.ts'
import { Indexes } from './builtin/indexes.ts'
import { Connection, type Reach } from './everything/connection.ts'
import { isNotRunning, type Es } from './everything/es.ts'
import { findMachine } from './everything/machine.ts'
import { searchEverything } from './everything/search.ts'
import { failureOf, type Failure } from './failure.ts'
import { parseQuery } from './query/model.ts'
import { Ranking } from './query/rank.ts'
import type { Coverage, Found, Health, Job, SearchRequest, Setup } from './types.ts'

/** Failures of the built-in index that a working Everything would not have had. */
const FOR_LACK_OF_EVERYTHING = ['content-needs-everything', 'root-not-indexed', 'unsupported-syntax']

export class SearchService {
  readonly indexes: Indexes
  readonly #connection: Connection | undefined

  constructor(build: Builder, { env = process.env, started = new Uint8Array(1) } = {}) {
    const machine = findMachine(env)
    this.indexes = new Indexes(build)
    this.#connection = machine && new Connection(machine, started)
  }

  async #reach(setup: Setup): Promise<Reach | undefined> {
    return setup.settings.everything.enabled ? this.#connection?.reach(setup) : undefined
  }

  /** When no root was searched, `warning` or `indexing` says why. */
  async search(setup: Setup, request: SearchRequest, signal?: AbortSignal): Promise<Found<Failure>> {
    const run = (): Promise<Found<Failure>> => {
      const query = parseQuery(request.query, request.caseSensitive, sep)
      return this.#route({ setup, request, query, ranking: new Ranking(request.limit, sep), signal })
    }
    return run().catch((error) => {
      if (!isNotRunning(error)) throw error
      // Everything has quit, or come back as another instance.
      this.#connection?.forget()
      return run()
    })
  }

  async #route(job: Job): Promise<Found<Failure>> {
    const wanted = job.request.within ?? job.setup.roots
    const reach = await this.#reach(job.setup)
    if (reach && 'es' in reach) return this.#withEverything(reach.es, wanted, job)
    const coverage = await this.#searchIndexes(wanted, job)
    // Many people have no Everything and want none; a broken one is worth a word.
    const own = coverage.warning?.code
    if (reach && reach.failure.code !== 'es-not-found' && (!own || FOR_LACK_OF_EVERYTHING.includes(own)))
      if (own || coverage.roots.length) coverage.warning = reach.failure
    return { ...job.ranking.result(), backend: 'builtin', ...coverage }
  }

  async #withEverything(es: Es, wanted: string[], job: Job): Promise<Found<Failure>> {
    const isCovered = await Promise.all(wanted.map((folder) => this.#connection!.covers(es, folder)))
    const covered = job.request.within ? wanted.filter((_, at) => isCovered[at]) : [undefined]
    const cuts = await Promise.all(covered.map((folder) => searchEverything(es, folder, job)))
    const others = wanted.filter((_, at) => !isCovered[at])
    const coverage = others.length ? await this.#searchIndexes(others, job) : { roots: [] }
    const { hits, truncated } = job.ranking.result()
    return {
      hits,
      truncated: truncated || cuts.includes(true),
      backend: covered.length ? 'everything' : 'builtin',
      ...coverage,
      roots: [...covered.map((folder) => folder ?? '*'), ...coverage.roots],
    }
  }

  #searchIndexes(wanted: string[], job: Job): Promise<Coverage<Failure>> {
    return this.indexes.search(wanted, job).catch((error) => ({ roots: [], warning: failureOf(error) }))
  }

  /** `failure` says why Everything does not answer, where it could. */
  async status(setup: Setup): Promise<Health & { failure?: Failure }> {
    this.#connection?.forget()
    const reach = await this.#reach(setup)
    const indexes = (roots: string[]): Health['indexes'] => roots.map((root) => this.indexes.status(setup.homes, root))
    if (!reach || 'failure' in reach)
      return {
        backend: 'builtin',
        esPath: reach?.esPath ?? null,
        indexes: indexes(setup.roots),
        failure: reach?.failure,
      }
    const { es } = reach
    const isCovered = await Promise.all(setup.roots.map((root) => this.#connection!.covers(es, root)))
    return {
      backend: 'everything',
      esPath: es.path,
      instance: es.instance,
      indexes: indexes(setup.roots.filter((_, at) => !isCovered[at])),
    }
  }
}
