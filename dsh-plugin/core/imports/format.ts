// Pure figures for the editor and its preview.
import type { ImportNode, ImportProblem } from './types.ts'

/** DeepSeek's rule of thumb: 0.3 tokens for an English character, and 0.6 for a Chinese one. */
export function estimateTokens(text: string): number {
  let tenths = 0
  for (let at = 0; at < text.length; at++) tenths += text.charCodeAt(at) < 0x80 ? 3 : 6
  return Math.ceil(tenths / 10)
}

export function formatShare(bytes: number, budget: number): string {
  const percent = bytes && (100 * bytes) / budget
  return percent > 0 && percent < 0.05 ? '<0.1%' : `${percent.toFixed(1)}%`
}

/** Every node that loads through this one. */
export const descendants = (node: ImportNode): ImportNode[] =>
  node.children.flatMap((child) => [child, ...descendants(child)])

export const nestedBytes = (node: ImportNode): number => descendants(node).reduce((sum, { bytes }) => sum + bytes, 0)

/** The first error, else the first warning. */
export const worstProblem = (problems: ImportProblem[]): ImportProblem | undefined =>
  problems.find(({ severity }) => severity === 'error') ?? problems.find(({ severity }) => severity === 'warning')
