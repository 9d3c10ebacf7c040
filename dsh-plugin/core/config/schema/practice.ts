import * as v from 'valibot'
import { t } from '../../text/index.ts'
import { setting } from '../setting.ts'

const switchedOn = (doc: () => string) => setting({ schema: v.boolean(), default: true, doc })

export const practice = {
  kernel: switchedOn(() => t('Whether new sessions get the kernel: the working rules that every agent follows.')),
  digest: switchedOn(() => t('Whether a prompt brings a short reminder of the kernel when that lies far back.')),
  digestAfterBytes: setting({
    schema: v.pipe(v.number(), v.integer(), v.minValue(1024)),
    default: 65_536,
    doc: () => t('How many bytes of conversation make the kernel, or the last reminder, lie far back.'),
  }),
  userRules: switchedOn(() => t('Whether every agent gets the Markdown files in bridle/rules of the DSH home.')),
  skills: switchedOn(() => t('Whether agents are offered the bundled skills, prompts, personas, rules and contexts.')),
  preset: switchedOn(() =>
    t('Whether DSH lists the Bridle preset and keeps it current. Switching this off never deletes the preset.'),
  ),
  memoryNotes: switchedOn(() => t('Whether compactions and ended sessions are noted in sessions/memory.')),
}
