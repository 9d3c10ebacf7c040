import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findSecrets, isKeyStore, maskSecrets } from '../../../dsh-plugin/core/secrets/index.ts'
import { expand, kinds } from '../../cases/secrets.mjs'

const ISSUED = kinds.filter((kind) => kind !== 'hex' && kind !== 'generic')
const missRate = (template) =>
  Array.from({ length: 200 }, (_, seed) => expand(template, String(seed))).filter((text) => !findSecrets(text).length)
    .length / 200

describe('findSecrets', () => {
  test.each(ISSUED)('knows a %s key by its value alone, and masks all of it', (kind) => {
    for (let seed = 0; seed < 20; seed++)
      expect(maskSecrets(expand(`use("{SECRET:${kind}}")`, String(seed)))).toMatch(/^use\("\[masked [\w ]+\]"\)$/)
  })

  test.each([
    'password: "{SECRET:generic}"',
    'DB_PASSWORD={SECRET:generic}',
    'const apiKey: string = `{SECRET:hex}`',
    '{\\"client_secret\\": \\"{SECRET:generic}\\"}',
    'Authorization: Bearer {SECRET:generic}',
    "headers['X-Api-Key'] = '{SECRET:hex}'",
    'os.getenv("API_TOKEN", "{SECRET:hex}")',
    'process.env.JWT_SECRET || "{SECRET:generic}"',
    'postgres://app:{SECRET:generic}@db/app',
    'https://maps.test/geo?key={SECRET:hex}&city=1',
    '<password>{SECRET:generic}</password>',
    'deploy --token {SECRET:hex}',
    'secret_key_base: {SECRET:hex}{SECRET:hex}',
    '密码：{SECRET:generic}',
    'const token = process.env.TOKEN || "{SECRET:hex}"',
    'apiKey: import.meta.env.VITE_API_KEY ??\n  "{SECRET:hex}"',
    'os.environ.get("API_KEY") or "{SECRET:hex}"',
    '#define WEATHER_SERVICE_API_TOKEN   "{SECRET:hex}"',
    'const char api_key[] = "{SECRET:hex}";',
    'var apiKey string = "{SECRET:hex}"',
    'Dim apiKey As String = "{SECRET:hex}"',
    'val token: String? = "{SECRET:hex}"',
    'api_key: Optional[str] = "{SECRET:hex}"',
    'api_key: str | None = "{SECRET:hex}"',
    `const API_KEY: &'static str = "{SECRET:hex}";`,
    'api_key <- "{SECRET:hex}"',
    '$password = ConvertTo-SecureString "{SECRET:hex}" -AsPlainText',
    "CREATE USER app WITH PASSWORD '{SECRET:hex}';",
  ])('finds the random value in %s', (template) => expect(missRate(template)).toBeLessThanOrEqual(0.01))

  test.each([
    'sha256 = "{SECRET:hex}{SECRET:hex}"',
    'cacheKey: "{SECRET:hex}"',
    'passwordHash: "{SECRET:hex}"',
    'publicKey = "{SECRET:generic}"',
    '"author": "{SECRET:generic}"',
    'uses: acme/auth-action@{SECRET:hex}',
    'token = getOAuth2AccessTokenForUser(id)',
    'const key = "settings.profile.displayName2"',
    'password: "correct-horse-battery-staple"',
    'if(t.metaKey||e.isWindows&&t.altKey&&t.ctrlKey)',
    'pki.privateKeyToAsn1 = pki.privateKeyToRSAPrivateKey = f',
    'Release GPG key: {SECRET:hex}',
    '#define DEFAULT_KEY NID_X9_62_id_ecPublicKey',
    '#define LN_keyBag "pkcs8ShroudedKeyBag"',
    '#define CACHE_KEY "{SECRET:hex}"',
    'secretName: my-app-tls-cert-2024-v2',
    'apiKey: process.env.OPENAI_API_KEY_V2',
    `GITHUB_TOKEN=ghp_${'x'.repeat(36)}`,
    `AKIA${'IOSFODNN7'}EXAMPLE`,
    `text.startsWith("-----BEGIN RSA ${'PRIVATE'} KEY-----")`,
    'class="task-{SECRET:hex}"',
  ])('lets %s pass', (template) => expect(missRate(template)).toBe(1))

  test('finds a private key whose line breaks are escaped', () => {
    expect(maskSecrets(JSON.stringify({ pem: expand('{SECRET:pem}') }))).toBe('{"pem":"[masked private key]"}')
  })

  test.each(['sk-', 'eyJ-', 'key', 'key=', 'token: a', '://a:', `-----BEGIN ${'PRIVATE'} KEY-----`])(
    'gets through a megabyte of %j',
    (piece) => expect(findSecrets(piece.repeat(2 ** 20 / piece.length))).toEqual([]),
  )

  test('a key is masked whatever stands around it', () => {
    fc.assert(
      fc.property(fc.string(), fc.constantFrom(...ISSUED), fc.string(), (before, kind, after) => {
        const key = expand(`{SECRET:${kind}}`)
        expect(maskSecrets(`${before} ${key} ${after}`)).not.toContain(key.slice(-18))
      }),
    )
  })
})

test('key stores are told from templates and from code about them', () => {
  const stores = [
    '.env',
    'a/.env.local',
    'C:\\a\\.ENV',
    'prod.env',
    'example.com.key',
    'a.pem',
    'credentials.json',
    '.netrc',
    '.git-credentials',
  ]
  const others = ['.env.example', '.env.local.sample', 'credentials.template.json', 'src/credentials.ts', '.env/a.py']
  expect([...stores, ...others].filter(isKeyStore)).toEqual(stores)
})

test.each([': ', '\t'])('a private key is masked when a tool has numbered its lines with %j', (separator) => {
  const lines = expand('{SECRET:pem}').split('\n')
  expect(maskSecrets(lines.map((line, index) => `${index + 1}${separator}${line}`).join('\n'))).toBe(
    `1${separator}[masked private key]`,
  )
})
