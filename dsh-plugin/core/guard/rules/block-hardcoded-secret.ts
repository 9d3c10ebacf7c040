// Stops a real credential on its way into a file or a commit message. Key stores and the project's tests, fixtures
// and examples may hold one, and placeholders and hashes are none. No reason repeats the value.
import { findSecrets, isKeyStore } from '../../secrets/index.ts'
import { UNKNOWN, type Write } from '../../shell/index.ts'
import type { Activity } from '../activity.ts'
import { gitCommands, quoted, type Finding, type Rule } from '../finding.ts'
import { isTestMaterial } from '../test-material.ts'
import { stagedKeyStores } from './staged-key-store.ts'

const ADVICE =
  'Keep it in a key store that git ignores, such as .env, and read it from the environment; in a template or a document, write a placeholder.'

function judgeWrite({ zone }: Activity, { command, path: given, content, replaces = '', copyOf }: Write): Finding[] {
  const isBackup = /\.(bak|backup|old|orig)$/i.test(given)
  const text = copyOf && isKeyStore(copyOf) && !isBackup ? (zone.disk.readText(copyOf) ?? content) : content
  // An edit that leaves a key where it was has not written it.
  const secret = findSecrets(text).find(({ start, end }) => !replaces.includes(text.slice(start, end)))
  if (!secret) return []
  const path = zone.paths.isAbsolute(given) ? zone.disk.realPath(given) : given
  if (isKeyStore(path) || isTestMaterial(zone, path)) return []
  const reason = `This would write a real credential (${secret.kind}) into ${quoted(zone.name(path))}. ${ADVICE}`
  return [{ command, path, reason, doubtful: path.endsWith(UNKNOWN) }]
}

const secretsInGit = (activity: Activity): Finding[] =>
  gitCommands(activity).flatMap(({ verb, args, command }) => {
    const [secret] = /^(commit|tag|notes|remote|config)$/.test(verb) ? findSecrets(args.join(' ')) : []
    return secret
      ? [
          {
            command,
            reason: `This \`git ${verb}\` would store a real credential (${secret.kind}) in the repository. ${ADVICE}`,
          },
        ]
      : []
  })

export const blockHardcodedSecret: Rule = (activity) => [
  ...activity.writes.flatMap((write) => judgeWrite(activity, write)),
  ...secretsInGit(activity),
  ...stagedKeyStores(activity),
]
