// The kernel is a section of the system prompt, which subagents get and compaction never touches. The user's
// rules are a message, since DSH would read braces in a section as a template.
import { bundledText, loadUserRules, USER_RULES_OPENING, userRulesText } from '../../core/practice/index.ts'
import { isFromPlugin, messageText } from '../compat.ts'
import type { Agent, Message, Session } from '../dsh-api.ts'
import type { Feature } from '../feature.ts'
import { guarded, practiceSettings, withServices } from './support.ts'

const SECTION = 'dsh-bridle:kernel'
const AFTER_THE_PERSONA = 10

interface SystemPrompt {
  section(section: { name: string; order: number; text: (context: { agent?: Agent }) => string }): unknown
  assemble(context: { agent: Agent; scope: Agent }): Promise<{ sections: { name: string }[] }>
}

/** Whether at least `limit` bytes follow the last message that `isMark` accepts, or the system prompt. */
function liesFarBack(history: Message[], isMark: (message: Message) => boolean, limit: number): boolean {
  let bytes = 0
  for (const message of history.toReversed()) {
    if (isMark(message)) return false
    if (message.role !== 'system') bytes += Buffer.byteLength(JSON.stringify(message.content))
    if (bytes >= limit) return true
  }
  return false
}

export function startRules(feature: Feature): void {
  const kernel = bundledText('kernel')
  const kernelMessage = `<system-reminder>\n${kernel}\n</system-reminder>`
  const digest = `<system-reminder>\n${bundledText('digest')}\n</system-reminder>`
  const ownText = (message: Message): string => (isFromPlugin(message, feature.source) ? messageText(message) : '')

  // Decided once for a session: a system prompt that changed would cost the whole request its cache.
  const kernelWanted = new WeakMap<Session, boolean>()
  function wantsKernel(session: Session): boolean {
    const wanted = kernelWanted.get(session) ?? practiceSettings(feature, session.header.cwd).kernel
    kernelWanted.set(session, wanted)
    return wanted
  }

  // A preset such as `minimal` drops every section but its own.
  const sectionKept = new WeakMap<Session, boolean>()
  async function keepsSection(agent: Agent): Promise<boolean> {
    if (!sectionKept.has(agent.session)) {
      const prompt = await feature.ctx.get<SystemPrompt>('systemPrompt')?.assemble({ agent, scope: agent })
      sectionKept.set(agent.session, prompt?.sections.some(({ name }) => name === SECTION) ?? false)
    }
    return sectionKept.get(agent.session)!
  }

  async function kernelOrDigest(agent: Agent, history: Message[], prompted: boolean): Promise<string[]> {
    if (!wantsKernel(agent.session)) return []
    if (!(await keepsSection(agent)) && !history.some((message) => ownText(message) === kernelMessage))
      return [kernelMessage]
    if (!prompted) return []
    const settings = practiceSettings(feature, agent.session.header.cwd)
    const isMark = (message: Message): boolean => [kernelMessage, digest].includes(ownText(message))
    return settings.digest && liesFarBack(history, isMark, settings.digestAfterBytes) ? [digest] : []
  }

  function userRules(session: Session, history: Message[]): string[] {
    const text = practiceSettings(feature, session.header.cwd).userRules ? loadUserRules(feature.homes).text : ''
    const sent = history.findLast((message) => ownText(message).startsWith(USER_RULES_OPENING))
    if (!sent) return text ? [text] : []
    return [text || userRulesText([])].filter((current) => current !== messageText(sent))
  }

  withServices<{ systemPrompt: SystemPrompt }>(feature, ['systemPrompt'], ({ systemPrompt }) =>
    systemPrompt.section({
      name: SECTION,
      order: AFTER_THE_PERSONA,
      text: ({ agent }) => (!agent || guarded(feature, () => wantsKernel(agent.session)) ? kernel : ''),
    }),
  )
  feature.onStep(async ({ agent }, batch) => {
    const history = agent.session.deriveMessages()
    const prompted = batch.some(({ source }) => source?.kind === 'user')
    return [...(await kernelOrDigest(agent, history, prompted)), ...userRules(agent.session, history)]
  })
}
