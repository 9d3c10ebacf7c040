import { cycle, settle } from './findings.ts'
import type { ImportNode } from './types.ts'

/** Turns each repeated import that closes a loop into a `cycle`. */
export function markCycles(nodes: ImportNode[]): void {
  const repeats = nodes.filter(({ sameAs }) => sameAs)
  if (!repeats.length) return
  const component = stronglyConnected(nodes)
  const order = new Map(nodes.map((node, index) => [node, index]))
  for (const node of repeats) {
    // Every loop has an import that leads back to a file loaded earlier. That one takes the blame.
    const leadsBack = node.parent && order.get(node.sameAs!)! <= order.get(node.parent)!
    if (!leadsBack || component.get(node) !== component.get(node.sameAs!)) continue
    node.problems = node.problems.filter(({ code }) => code !== 'duplicate')
    settle(node, cycle(node.label))
  }
}

/** Maps each node to one member of the group whose nodes all reach each other (Kosaraju's algorithm). */
function stronglyConnected(nodes: ImportNode[]): Map<ImportNode, ImportNode> {
  const finished: ImportNode[] = []
  const incoming = new Map(nodes.map((node) => [node, [] as ImportNode[]]))
  const visited = new Set<ImportNode>()
  const stack = nodes.map((node) => ({ node, leaving: false }))
  while (stack.length) {
    const { node, leaving } = stack.pop()!
    if (leaving) finished.push(node)
    if (visited.has(node)) continue
    visited.add(node)
    stack.push({ node, leaving: true })
    for (const next of node.sameAs ? [node.sameAs] : node.children) {
      incoming.get(next)!.push(node)
      stack.push({ node: next, leaving: false })
    }
  }

  const component = new Map<ImportNode, ImportNode>()
  for (const leader of finished.reverse())
    for (const members = [leader]; members.length;) {
      const node = members.pop()!
      if (component.has(node)) continue
      component.set(node, leader)
      members.push(...incoming.get(node)!)
    }
  return component
}
