export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))]
}

export const summarize = (samples: number[]) => ({ p50: percentile(samples, 0.5), p95: percentile(samples, 0.95) })

/** Milliseconds for one call. */
export async function timeOnce(work: () => unknown): Promise<number> {
  const started = performance.now()
  const result = work()
  if (result instanceof Promise) await result
  return performance.now() - started
}

/** Times the contenders in turn, round after round, so that the machine's mood affects them alike. */
export async function sideBySide<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => unknown>,
) {
  const entries = Object.entries<(round: number) => unknown>(contenders).map(([name, work]) => ({
    name,
    work,
    samples: [] as number[],
  }))
  for (let round = 0; round < rounds; round++)
    for (const { work, samples } of entries) samples.push(await timeOnce(() => work(round)))
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summarize(samples)])) as Record<
    Name,
    ReturnType<typeof summarize>
  >
}

/** Prints one row of the results table. A missed target is reported, never thrown. */
export function report(
  measure: string,
  value: number,
  unit: string,
  target: { atMost?: number; atLeast?: number } = {},
): void {
  const { atMost = Infinity, atLeast = -Infinity } = target
  const goal = 'atMost' in target ? `≤ ${atMost}` : 'atLeast' in target ? `≥ ${atLeast}` : ''
  const verdict = goal && (value <= atMost && value >= atLeast ? 'met' : 'MISSED')
  console.log(`| ${measure} | ${Number(value.toPrecision(3))} ${unit} | ${goal} | ${verdict} |`)
}
