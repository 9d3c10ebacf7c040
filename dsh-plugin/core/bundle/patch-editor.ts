import { isMap, isNode, isSeq, visit, type Document, type YAMLMap, type YAMLSeq } from 'yaml'
import { BridleError, t } from '../text/index.ts'

export interface PatchRow {
  id?: string
  name?: string
  disabled?: unknown
  config?: Record<string, unknown>
  insert?: PatchRow[]
}

export interface PatchEditor {
  /** Sets a member of the plugin `id`, such as `['disabled']` or `['config', 'root']`. Undefined removes it. */
  set(id: string, path: [string, ...string[]], value: unknown): void
  /** Adds a plugin, in place of any inserted earlier with its id. */
  insert(row: PatchRow & { id: string; name: string }): void
  /** Removes every row of this id, inserted ones too. */
  remove(id: string): void
}

const joined = (comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined

function commentsIn(root: unknown): (string | null | undefined)[] {
  const comments: (string | null | undefined)[] = []
  if (isNode(root)) visit(root, { Node: (_, node) => void comments.push(node.commentBefore, node.comment) })
  return comments
}

export function createEditor(document: Document, rows: YAMLSeq<YAMLMap>): PatchEditor {
  const inserted = (row: YAMLMap): YAMLSeq<YAMLMap> | undefined => [row.get('insert')].find(isSeq<YAMLMap>)
  const rowsOf = (id: string): YAMLMap[] =>
    rows.items.flatMap((row) => inserted(row)?.items ?? row).filter((row) => isMap(row) && row.get('id') === id)

  function append(row: PatchRow): YAMLMap {
    // DSH starts the file as `[]`.
    if (!rows.items.length) rows.flow = false
    rows.add(document.createNode(row) as YAMLMap)
    return rows.items.at(-1)!
  }

  /** The user's comments outlive the row. */
  function drop(list: YAMLSeq<YAMLMap>, row: YAMLMap): void {
    const index = list.items.indexOf(row)
    if (index < 0) return
    list.items.splice(index, 1)
    const heir = list.items[index] ?? list
    const side = heir === list && list.items.length ? 'comment' : 'commentBefore'
    heir[side] = joined([...commentsIn(row), heir[side]])
  }

  function makeMap(row: YAMLMap, path: string[]): void {
    const node = row.getIn(path, true)
    if (isMap(node)) return
    // An alias becomes a copy, so that the row it points at does not change.
    const value = (isNode(node) ? node.toJS(document) : undefined) ?? {}
    if (value.constructor !== Object)
      throw new BridleError(
        'bad-patch',
        t(
          '{0} of the row {1} is not plain "key: value" lines, so change it by hand.',
          path.join('.'),
          String(row.get('id')),
        ),
      )
    row.setIn(path, document.createNode(value))
  }

  function unset(row: YAMLMap, path: string[]): void {
    if (!row.hasIn(path)) return
    row.commentBefore = joined([row.commentBefore, ...commentsIn(row.getIn(path, true))])
    row.deleteIn(path)
    const parent = row.getIn(path.slice(0, -1))
    if (path.length === 1 && row.items.length === 1) drop(rows, row)
    else if (path.length > 1 && isMap(parent) && !parent.items.length) unset(row, path.slice(0, -1))
  }

  function remove(id: string): void {
    const unwanted = rowsOf(id)
    for (const row of rows.items.slice()) {
      const list = inserted(row)
      if (list?.items.length) for (const item of unwanted) drop(list, item)
      if (unwanted.includes(row) || list?.items.length === 0) drop(rows, row)
    }
  }

  return {
    remove,
    insert: (row) => (remove(row.id), void append({ insert: [row] })),
    set(id, path, value) {
      if (value === undefined) return rowsOf(id).forEach((row) => unset(row, path))
      const row = rowsOf(id).findLast((known) => known.has(path[0])) ?? rowsOf(id).at(-1) ?? append({ id })
      for (let depth = 1; depth < path.length; depth++) makeMap(row, path.slice(0, depth))
      row.setIn(path, typeof value === 'object' ? document.createNode(value) : value)
    },
  }
}
