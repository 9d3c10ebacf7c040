export interface Secret {
  kind: string
  start: number
  end: number
}

const ISSUED_KEY = /\b(?:gh[pousr]_[A-Za-z0-9]{36}|AKIA[A-Z2-7]{16}|sk-[\w-]{32,})/g

export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(ISSUED_KEY)].map(({ 0: key, index }) => ({
    kind: 'API key',
    start: index,
    end: index + key.length,
  }))
}

export function maskSecrets(text: string): string {
  return findSecrets(text).reduceRight(
    (masked, { kind, start, end }) => `${masked.slice(0, start)}[masked ${kind}]${masked.slice(end)}`,
    text,
  )
}
