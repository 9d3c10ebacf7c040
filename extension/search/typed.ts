export interface Typed {
  query: string
  /** Counted from 1. */
  line?: number
  column?: number
}

/** Splits `name:line:column`, as compilers print it. */
export function parseTyped(value: string): Typed {
  const text = value.trim()
  const place = /:(\d*)(?::(\d*))?:?$/.exec(text)
  const query = text.slice(0, place?.index)
  // In `*.log size:0` the number belongs to Everything.
  if (!place || (/[*?]/.test(query) && /\s!?[a-z-]+$/i.test(query))) return { query: text }
  return { query, line: Number(place[1]) || undefined, column: Number(place[2]) || undefined }
}
