import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { bridleFolder, bundleRoot, fileStamp, isInside, realPath, type Homes } from '../paths/index.ts'
import { decodeText, errorCode, errorMessage, t } from '../text/index.ts'
import { parseCard, type CardContent } from './card.ts'

type CardSource = 'bridle' | 'user' | 'project'

/** A card, or a file that should have been one. */
export type CardFile = { name: string; file: string; source: CardSource } & (CardContent | { problem: string })
export type Card = Extract<CardFile, CardContent>

const MAX_BYTES = 8 * 1024
const MAX_FILES = 100

export const userCardsFolder = (homes: Homes): string => bridleFolder(homes, 'cards')
export const projectCardsFolder = (project: string): string => join(project, '.dsh', 'cards')

const parsed = new Map<string, { stamp: string | undefined; card: CardFile }>()
let shipped: CardFile[] | undefined

function readContent(file: string, project: string | undefined): CardContent | { problem: string } {
  try {
    // A cloned project must not have one of the user's files read to the model.
    if (project && !isInside(realPath(file), realPath(project)))
      return { problem: t('The card is a link that leaves the project.') }
    const stats = statSync(file)
    if (!stats.isFile() || stats.size > MAX_BYTES) return { problem: t('A card must be a file of at most 8 KiB.') }
    return parseCard(decodeText(readFileSync(file)))
  } catch (error) {
    const notText = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
    return { problem: notText ? t('The file is not UTF-8. Save it as UTF-8.') : errorMessage(error) }
  }
}

function readFolder(folder: string, source: CardSource, project?: string): CardFile[] {
  if (!fileStamp(`${folder}/.`)) return []
  const names = readdirSync(folder).filter((name) => /\.md$/i.test(name))
  return names.sort().map((fileName, index) => {
    const file = join(folder, fileName)
    const identity = { name: fileName.slice(0, -'.md'.length), file, source }
    if (index >= MAX_FILES) return { ...identity, problem: t('A folder may hold at most 100 cards.') }
    const stamp = fileStamp(file)
    const known = parsed.get(file)
    if (known && known.stamp === stamp) return known.card
    const card = { ...identity, ...readContent(file, project) }
    parsed.set(file, { stamp, card })
    return card
  })
}

/** Today's cards. The user's replace shipped ones of the same name; a project may only add. */
export function loadDeck(homes: Homes, project?: string): CardFile[] {
  shipped ??= readFolder(join(bundleRoot, 'content', 'cards'), 'bridle')
  const own = readFolder(userCardsFolder(homes), 'user')
  const trusted = [...shipped.filter(({ name }) => !own.some((card) => card.name === name && 'body' in card)), ...own]
  const added = project ? readFolder(projectCardsFolder(project), 'project', project) : []
  const refused = ({ name, file, source }: CardFile): CardFile => ({
    name,
    file,
    source,
    problem: t('A project may add cards, but not replace one. Choose another name.'),
  })
  return [...trusted, ...added.map((card) => (trusted.some(({ name }) => name === card.name) ? refused(card) : card))]
}
