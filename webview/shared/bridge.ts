import '@vscode/codicons/dist/codicon.css'
import './base.css'
import { useTranslations } from '../../dsh-plugin/core/text/index.ts'

export interface Bridge<Incoming, Outgoing, State> {
  postMessage(message: Outgoing): void
  onMessage(listener: (message: Incoming) => void): () => void
  /** State survives a reload of the window. */
  getState(): State | undefined
  setState(state: State): void
}

declare function acquireVsCodeApi<Outgoing, State>(): Omit<Bridge<unknown, Outgoing, State>, 'onMessage'>

/** Connects a page to the extension. Call it once, before rendering. */
export function connect<Incoming, Outgoing, State = never>(): Bridge<Incoming, Outgoing, State> {
  useTranslations(JSON.parse(document.body.dataset.translations ?? '{}'))
  return {
    ...acquireVsCodeApi<Outgoing, State>(),
    onMessage(listener) {
      const receive = (event: MessageEvent<Incoming>): void => listener(event.data)
      addEventListener('message', receive)
      return () => removeEventListener('message', receive)
    },
  }
}
