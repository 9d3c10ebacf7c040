import type { ImportEdit, Overview } from '../core/practice/index.ts'
import { t } from '../core/text/index.ts'

export interface Connection {
  rpc: {
    call(
      channel: string,
      method: string,
      payload: object,
    ): Promise<{ value?: { overview?: Overview; refusal?: string } }>
  }
}

/** Saves the import settings, if given, and returns today's overview. */
export type Ask = (imports?: ImportEdit) => Promise<Overview>

export function connect({ rpc }: Connection): Ask {
  // DSH 0.2 serves the bundle on the first channel and 0.1 on the second.
  let channels = ['/api', '/dsh-bridle']
  return async (imports) => {
    for (const channel of channels) {
      const reply = await rpc.call(channel, 'dsh-bridle', { imports }).catch(() => undefined)
      if (!reply?.value) continue
      channels = [channel]
      if (reply.value.overview) return reply.value.overview
      throw new Error(reply.value.refusal)
    }
    throw new Error(
      t(
        'Bridle does not answer. DSH has stopped, is on another computer, or has the practice feature off. "bridle doctor" tells which.',
      ),
    )
  }
}
