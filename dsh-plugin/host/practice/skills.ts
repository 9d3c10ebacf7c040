import { listBundledSkills, readSkillBody, type BundledSkill } from '../../core/practice/index.ts'
import type { Feature } from '../feature.ts'
import { guarded, practiceSettings, withServices } from './support.ts'

const PROVIDER = 'dsh-bridle'
/** DSH's rank for bundled skills. Every folder of the user's has a lower one, and so wins. */
const RANK = 600

const candidate = (skill: BundledSkill) => ({
  name: skill.name,
  description: skill.description,
  // A prompt is the user's to call, and so takes no room in the model's catalog.
  invocation: { modelInvocable: skill.kind !== 'prompt', userInvocable: true },
  source: 'bundled',
  provider: PROVIDER,
  rank: RANK,
  path: skill.file,
  locator: skill,
})
type Candidate = ReturnType<typeof candidate>

interface Skills {
  registerProvider(
    create: (control: { invalidate(): void }) => {
      name: string
      list(options: { cwd?: string }): Promise<Candidate[]>
      get(listed: Candidate): Promise<(Candidate & { content: string }) | undefined>
    },
  ): unknown
}

export function startSkills(feature: Feature): void {
  // DSH caches the list of each folder until it is told otherwise.
  const listedWith = new Map<string | undefined, boolean>()
  let cache: { invalidate(): void } | undefined
  feature.onSessionEvent(({ header: { cwd } }, { type }) => {
    if (type === 'turn/start' && listedWith.get(cwd) === !practiceSettings(feature, cwd).skills) cache?.invalidate()
  })

  function list(cwd?: string): Candidate[] {
    const { skills } = practiceSettings(feature, cwd)
    listedWith.set(cwd, skills)
    return skills ? listBundledSkills().map(candidate) : []
  }

  withServices<{ skills: Skills }>(feature, ['skills'], ({ skills }) =>
    skills.registerProvider((control) => {
      cache = control
      return {
        name: PROVIDER,
        list: async ({ cwd }) => guarded(feature, () => list(cwd)) ?? [],
        get: async (listed) => guarded(feature, () => ({ ...listed, content: readSkillBody(listed.locator) })),
      }
    }),
  )
}
