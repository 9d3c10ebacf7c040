import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const fullPath = v.pipe(
  // YAML reads a bare ~ as null.
  v.string(() => t('Give a path. The home folder needs quotes: "~".')),
  v.regex(/^(~$|~?[\\/]|[a-zA-Z]:[\\/])/, () => t('Give a full path, or one that starts with ~.')),
)

// A project may set none of these: they name programs to run and folders outside it.
export const search = {
  roots: setting({
    schema: v.array(fullPath),
    default: [],
    adds: true,
    doc: () => t('Folders that the built-in index covers besides the workspace, such as "~".'),
  }),
  maxWatches: setting({
    schema: v.pipe(v.number(), v.integer(), v.minValue(0)),
    default: 2048,
    doc: () => t('How many folders the built-in index may watch in one process. The rest are checked before a search.'),
  }),
  everything: {
    enabled: setting({
      schema: v.boolean(),
      default: true,
      doc: () => t('Search with Everything on Windows and in WSL. When off, the built-in index answers.'),
    }),
    path: setting({
      schema: v.string(),
      default: '',
      doc: () => t('Where es.exe is. When empty, EVERYTHING_ES, the usual install folders and PATH are tried.'),
    }),
    instance: setting({
      schema: v.pipe(
        v.string(),
        v.regex(/^([\p{L}\d][\p{L}\d ._-]*)?$/u, () => t('Use only letters, digits, spaces, dots and dashes.')),
      ),
      default: '',
      doc: () => t('The Everything instance to try first. The unnamed one and 1.5a are always tried.'),
    }),
  },
}
