/** A refusal or failure that a person can act on: faces show its message, without a stack. */
export class BridleError extends Error {
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code
