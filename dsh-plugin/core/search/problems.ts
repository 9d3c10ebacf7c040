import { t } from '../text/index.ts'
import { MAX_FILES, MAX_QUERY_LENGTH, type Failure, type FailureCode } from './failure.ts'

export interface Problem {
  error: FailureCode
  /** What happened. */
  detail: string
  /** What to do about it. */
  hint: string
}

const getEs = (): string =>
  t('es.exe is a separate download at voidtools.com/downloads. Put it on PATH, or set search.everything.path.')

const WORDS: Record<FailureCode, (subject: string) => [detail: string, hint: string]> = {
  'empty-query': () => [t('The query is empty.'), t('Type part of a file name.')],
  'query-too-long': () => [
    t('The query is longer than {0} characters.', MAX_QUERY_LENGTH),
    t('Type part of a file name.'),
  ],
  'unbalanced-query': () => [
    t('The query has a quote, bracket or operator without its other half.'),
    t('Complete it, or put the text in double quotes.'),
  ],
  'unsupported-syntax': (term) => [
    t('The built-in index does not understand {0}.', term),
    t('It knows * and ?, a space for AND, | for OR, ! for NOT, and double quotes.'),
  ],
  'quotes-in-wsl': () => [t('WSL cannot pass double quotes to Everything.'), t('Write ? in place of a space.')],
  'content-needs-everything': () => [
    t('Searching inside files needs Everything.'),
    t('The built-in index knows only names.'),
  ],
  'content-needs-root': () => [t('Searching inside files reads them all.'), t('Give a folder to search in.')],
  'root-not-found': (root) => [t('{0} is not a folder.', root), t('Check the path, and search.roots in the settings.')],
  'root-not-indexed': (root) => [t('{0} is outside the indexed folders.', root), t('Add it to search.roots.')],
  'root-unreadable': (root) => [t('{0} cannot be read.', root), t('Check its permissions.')],
  'too-many-files': (root) => [
    t('{0} holds more than {1} files.', root, MAX_FILES),
    t('Put smaller folders in search.roots.'),
  ],
  indexing: () => [t('The index is being built.'), t('Try again in a few seconds.')],
  'es-not-found': () => [t("Everything's es.exe was not found."), getEs()],
  'es-path-wrong': (path) => [
    t('There is no es.exe at {0}.', path),
    t('Correct search.everything.path or EVERYTHING_ES.'),
  ],
  'es-is-everything': (path) => [t('{0} is Everything itself, not es.exe.', path), getEs()],
  'es-cannot-start': (reason) => [
    t('es.exe did not start: {0}', reason),
    t('Download it again. In WSL, check that Windows interop is on.'),
  ],
  'es-too-old': () => [t('This es.exe is older than 1.1.0.29.'), t('Get a newer one at voidtools.com/downloads.')],
  'everything-not-running': () => [
    t('Everything is not running.'),
    t('Start Everything (not the Lite build). If it runs as a named instance, set search.everything.instance.'),
  ],
  'everything-timeout': () => [
    t('Everything did not answer in time.'),
    t('It may still be indexing. Try again, or search a smaller folder.'),
  ],
  'everything-failed': (output) => [t('Everything failed: {0}', output), t('Restart Everything and try again.')],
  'search-failed': (reason) => [t('The search failed: {0}', reason), t('Try again.')],
}

export function describeFailure({ code, subject }: Failure): Problem {
  const [detail, hint] = WORDS[code](subject)
  return { error: code, detail, hint }
}
