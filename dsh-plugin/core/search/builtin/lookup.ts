// Answers a query from a tree, without touching the disk.
import { sep } from 'node:path'
import { fold } from '../query/fold.ts'
import type { Ranking } from '../query/rank.ts'
import { allBlocks, BLOCK_BITS, narrowBlocks, type Blocks } from './filter.ts'
import { nameAt, scanNames } from './names.ts'
import type { Plan, Probe } from './plan.ts'
import { stringAt } from './strings.ts'
import { filesIn, type Table } from './table.ts'
import type { Tree } from './tree.ts'

/** The part of a tree to search. */
export interface Scope {
  folder: string
  /** The path of `folder` as the caller spells it, with a separator at the end. */
  shownAs: string
  /** Folders that another tree answers for. */
  holes: string[]
  withNoise: boolean
}

/** Sorted, separate ranges of folder ids. */
type Ranges = [from: number, to: number][]

/** Those parts of the ranges that lie below a folder whose name holds the needle. */
function below(table: Table, ranges: Ranges, needle: string): Ranges {
  const { folders, end } = table
  const sought = { needle, blocks: narrowBlocks(folders.filter, allBlocks(folders.filter), needle) }
  const common: Ranges = []
  let [next, covered] = [0, 0]
  scanNames(folders, sought, [0, ranges.at(-1)?.[1] ?? 0], (id) => {
    if (id < covered) return true
    covered = end[id]!
    while (ranges[next]![1] <= id) next++
    for (let at = next; at < ranges.length && ranges[at]![0] < covered; at++)
      common.push([Math.max(id, ranges[at]![0]), Math.min(covered, ranges[at]![1])])
    return true
  })
  return common
}

/** The folders that a probe allows, and the blocks with their files. */
function allowedBy(table: Table, ranges: Ranges): { folders?: Uint8Array; blocks: Blocks } {
  const blocks = allBlocks(table.files.filter)
  if (ranges[0]?.[0] === 0) return { blocks }
  const folders = new Uint8Array(table.facts.folderCount)
  blocks.fill(0)
  for (const [from, to] of ranges) {
    folders.fill(1, from, to)
    const files = filesIn(table, from, to)
    for (let at = 0; at < files.length; at++) blocks[files[at]! >> (BLOCK_BITS + 5)]! |= 1 << (files[at]! >> BLOCK_BITS)
  }
  return { folders, blocks }
}

function blocksFor(filter: Uint32Array, allowed: Blocks, { name }: Probe): Blocks {
  return name.reduce(
    (blocks, alternatives) =>
      alternatives
        .map((needles) =>
          needles.reduce((left, needle) => narrowBlocks(filter, left, needle), blocks.slice() as Blocks),
        )
        .reduce((a, b) => a.map((word, at) => word | b[at]!)),
    allowed,
  )
}

/** The longest text that every hit's name holds. */
const surestNeedle = ({ name }: Probe): string =>
  name
    .flatMap((alternatives) => (alternatives.length === 1 ? alternatives[0]! : []))
    .reduce((a, b) => (b.length > a.length ? b : a), '')

function searchTable(tree: Tree, scope: Scope, { query, matcher, probes }: Plan, ranking: Ranking): void {
  const { table, goneFiles, goneFolders } = tree
  const { files, folderOf, facts, end } = table
  const top = tree.idOf(scope.folder)
  if (top === undefined) return
  const holes = scope.holes.map((hole) => tree.idOf(hole)).filter((id) => id !== undefined)
  const scopeNames = `/${fold(scope.shownAs).replaceAll(sep, '/')}`
  const parts: [number, number][] = [[0, facts.cleanCount]]
  if (scope.withNoise) parts.push([facts.cleanCount, facts.fileCount])

  let folder = -1
  let compared: string | undefined
  const shownFolder = (): string => scope.shownAs + tree.pathOf(folder).slice(scope.folder.length)
  const comparedFolder = (): string => (compared ??= query.comparable(shownFolder()))

  let allowed: ReturnType<typeof allowedBy> | undefined
  for (const [index, probe] of probes.entries()) {
    if (!ranking.admits(probe.tier)) return
    if (!allowed || probe.above !== probes[index - 1]!.above) {
      const needles = probe.above.filter((needle) => !scopeNames.includes(needle))
      allowed = allowedBy(
        table,
        needles.reduce<Ranges>((ranges, needle) => below(table, ranges, needle), [[top, end[top]!]]),
      )
    }
    const { folders } = allowed
    const sought = { needle: surestNeedle(probe), blocks: blocksFor(files.filter, allowed.blocks, probe) }
    for (const part of parts)
      scanNames(files, sought, part, (id) => {
        if (folder !== folderOf[id]) compared = undefined
        folder = folderOf[id]!
        if ((folders && !folders[folder]) || goneFiles[id] || goneFolders[folder]) return true
        if (holes.some((hole) => folder >= hole && folder < end[hole]!)) return true
        const name = query.caseSensitive ? query.comparable(nameAt(files, id)) : stringAt(files.folded, id)
        // Later files rank lower, so the first one that does not get in ends the scan.
        return (
          matcher(name, comparedFolder) !== probe.tier || ranking.offer(probe.tier, shownFolder() + nameAt(files, id))
        )
      })
  }
}

function searchAdditions(tree: Tree, scope: Scope, { query, matcher }: Plan, ranking: Ranking): void {
  for (const [folder, { isNoise, files }] of tree.additions) {
    if ((isNoise && !scope.withNoise) || !folder.startsWith(scope.folder)) continue
    if (scope.holes.some((hole) => folder.startsWith(hole))) continue
    const shown = scope.shownAs + folder.slice(scope.folder.length)
    let compared: string | undefined
    const comparedFolder = (): string => (compared ??= query.comparable(shown))
    for (const { name, folded } of files) {
      const tier = matcher(query.caseSensitive ? query.comparable(name) : folded, comparedFolder)
      if (tier !== undefined && ranking.admits(tier, shown.length + name.length)) ranking.offer(tier, shown + name)
    }
  }
}

export function lookUp(tree: Tree, scope: Scope, plan: Plan, ranking: Ranking): void {
  searchTable(tree, scope, plan, ranking)
  searchAdditions(tree, scope, plan, ranking)
}
