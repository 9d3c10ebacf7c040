import { useLayoutEffect } from 'preact/hooks'
import { connect } from '../shared/bridge.ts'
import type { Saved, ToEditor, ToPage } from './messages.ts'

export const editor = connect<ToPage, ToEditor, Saved>()

export function useMessages(listener: (message: ToPage) => void, inputs: unknown[] = []): void {
  useLayoutEffect(() => editor.onMessage(listener), inputs)
}
