export interface PatchedFile {
  action: 'add' | 'update' | 'delete'
  path: string
  movesTo?: string
  added: string[]
  removed: string[]
}

const HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): *(.*)/

/** The files of an `apply_patch` text. Lines that it does not know are context. */
export function parsePatch(text: string): PatchedFile[] {
  const files: PatchedFile[] = []
  for (const line of text.split(/\r?\n/)) {
    const file = files.at(-1)
    const [, header, path = ''] = HEADER.exec(line) ?? []
    if (header === 'Move to') Object.assign(file ?? {}, { movesTo: path.trim() })
    else if (header) {
      const action = header.startsWith('Add') ? 'add' : header.startsWith('Update') ? 'update' : 'delete'
      files.push({ action, path: path.trim(), added: [], removed: [] })
    } else if (line.startsWith('+')) file?.added.push(line.slice(1))
    else if (line.startsWith('-')) file?.removed.push(line.slice(1))
  }
  return files
}
