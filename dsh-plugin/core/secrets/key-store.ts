const KEY_STORE =
  /^(\.env([.-].+|rc)?|.+\.(env|pem|key)|\.dev\.vars|\.(netrc|pgpass|pypirc|git-credentials)|\.?credentials(\..+)?|id_(rsa|ed25519|ecdsa))$/i
const TEMPLATE = /(^|[._-])(examples?|samples?|template|tmpl|tpl|dist|defaults?|schema)([._-]|$)/i
// `credentials.ts` is a module about credentials.
const CODE_OR_PROSE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|cpp|h|vue|svelte|html|md)$/i

/** Whether a file is meant to hold credentials. Templates are not: they get committed. */
export function isKeyStore(path: string): boolean {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  if (!KEY_STORE.test(name) || CODE_OR_PROSE.test(name)) return false
  // `example.com.key` is a real key for a host of that name.
  return /\.(pem|key)$/i.test(name) || !TEMPLATE.test(name)
}
