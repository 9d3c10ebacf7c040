// pnpm keeps the old code for a path that it has seen, and a profile needs its tarball for as long as it names it.
// So each tarball is copied out of the extension's folder, under the hash of its bytes.
import { writeFile } from 'atomically'
import { createTar, parseTar } from 'nanotar'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, unlinkSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { bridleFolder, bundleRoot, ensurePrivateFolder, realPath, type Homes, type Platform } from '../paths/index.ts'
import { journalFolder } from './journal.ts'
import { listProfiles, type Profile } from './profiles.ts'

const PREFIX = 'package/'

function filesAt(name: string): string[] {
  const path = join(bundleRoot, name)
  if (!existsSync(path)) return []
  return statSync(path).isFile()
    ? [name]
    : readdirSync(path)
        .sort()
        .flatMap((child) => filesAt(`${name}/${child}`))
}

export function packTarball(entries: { name: string; data: Uint8Array }[]): Buffer {
  // A fixed time gives the same bytes, and so the same name, each time.
  const archive = createTar(entries, { attrs: { mtime: 1000, mode: '644' } })
  // pnpm needs the two empty closing blocks, which nanotar leaves out when the files happen to fill its last record.
  return gzipSync(Buffer.concat([archive, Buffer.alloc(1024)]))
}

/** The extension and a checkout carry the tarball. The bundle's own `bridle` has only its unpacked self. */
function shippedBytes(): Buffer {
  const packed = join(bundleRoot, '../dist/dsh-bridle.tgz')
  if (existsSync(packed)) return readFileSync(packed)
  const { files } = JSON.parse(readFileSync(join(bundleRoot, 'package.json'), 'utf8'))
  const entries = ['package.json', ...files]
    .flatMap(filesAt)
    .map((name) => ({ name: PREFIX + name, data: readFileSync(join(bundleRoot, name)) }))
  return packTarball(entries)
}

export async function storeTarball(homes: Homes): Promise<string> {
  const bytes = shippedBytes()
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16)
  const tarball = join(ensurePrivateFolder(bridleFolder(homes, 'bundles')), `dsh-bridle-${hash}.tgz`)
  await writeFile(tarball, bytes)
  return tarball
}

/**
 * On Windows, DSH 0.1 hands the path to cmd.exe unquoted and later versions quote it, so no quoting suits both.
 * A path from the profile has no spaces; its first step keeps DSH from making it absolute again.
 */
export function tarballArgument(tarball: string, profile: Profile, platform: Platform = process.platform): string {
  if (platform !== 'win32' || /^[\w:\\/.-]+$/.test(tarball)) return tarball
  return `file:node_modules/../${relative(realPath(profile.folder), realPath(tarball)).replaceAll('\\', '/')}`
}

/** pnpm does not look at the files of a package that it believes installed, so a reinstall mends them here. */
export async function mendFiles(tarball: string, folder: string): Promise<void> {
  for (const { name, type, data = new Uint8Array() } of parseTar(gunzipSync(readFileSync(tarball)))) {
    const file = join(folder, name.slice(PREFIX.length))
    if (type === 'file' && !(existsSync(file) && readFileSync(file).equals(data)))
      await writeFile(file, Buffer.from(data))
  }
}

/** Deletes the tarballs that no profile names: once a named one is gone, every install into that profile fails. */
export function pruneTarballs(homes: Homes, keep?: string): void {
  const folder = bridleFolder(homes, 'bundles')
  const named = listProfiles(homes)
    .flatMap((profile) => [profile.folder, journalFolder(homes, profile)])
    .map((place) => join(place, 'package.json'))
    .filter(existsSync)
    .map((file) => readFileSync(file, 'utf8'))
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (name !== basename(keep ?? '') && !named.some((text) => text.includes(name))) unlinkSync(join(folder, name))
}
