import { parse } from 'unbash'

/** The words of each simple command in a script. This file is the only one that knows unbash. */
export function simpleCommands(script: string): string[][] {
  const found: string[][] = []
  JSON.stringify(parse(script), (_key, node) => {
    if (node?.type === 'Command' && node.name)
      found.push([node.name, ...node.suffix].filter((word) => word.type === 'Word').map((word) => word.value))
    return node
  })
  return found
}
