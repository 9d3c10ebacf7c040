import type { GenericSchema } from 'valibot'

/** One key of the settings files. Validation, the JSON Schema and the reference page all come from these. */
export interface Setting<T = unknown> {
  schema: GenericSchema<unknown, T>
  default: T
  /** A function, so that it is translated when shown. */
  doc: () => string
  /** A list that each file adds to, instead of replacing it. */
  adds?: true
  /** Whether the untrusted project file may set this value over the user's. Without it, it never may. */
  projectMay?(value: T, current: T): boolean
}

export interface Group {
  [key: string]: Setting | Group
}

export type Values<G> = { [K in keyof G]: G[K] extends Setting<infer T> ? T : Values<G[K]> }

export const setting = <T>(definition: Omit<Setting<T>, 'default'> & { default: NoInfer<T> }): Setting<T> => definition

export const isSetting = (node: Setting | Group): node is Setting => typeof node.doc === 'function'

export function defaults(group: Group): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(group).map(([key, node]) => [key, isSetting(node) ? node.default : defaults(node)]),
  )
}
