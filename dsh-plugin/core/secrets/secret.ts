/** Where a credential stands in a text. It never holds the value, so it is safe to show and to log. */
export interface Secret {
  kind: string
  start: number
  end: number
}
