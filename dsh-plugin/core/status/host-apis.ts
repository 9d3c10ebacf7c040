import type { FeatureName } from './status-file.ts'

/** The variable that marks a checking boot. It holds that boot's id. */
export const CHECK_VARIABLE = 'BRIDLE_CHECK'
/** The probe of a checking boot sends this event when DSH has settled, and awaits its listeners. */
export const CHECK_EVENT = 'dsh-bridle/check'

/** Each part of DSH's plugin API that the bundle uses, and the features that cannot work without it. */
export const HOST_APIS = {
  defineTool: ['relay', 'search'],
  'tools.register': ['relay', 'search'],
  'tools.get': ['guard', 'cards'],
  'tools.guard': ['guard'],
  'tools/pre-execute': ['guard'],
  'tools/post-execute': ['guard', 'cards'],
  'agent/pre-step': ['imports', 'relay', 'practice'],
  'session/event': ['guard', 'relay', 'practice'],
  'session.header': ['guard', 'cards', 'imports', 'relay', 'search', 'practice'],
  'session.append': ['guard'],
  'session.deriveMessages': ['cards', 'imports', 'practice'],
  'systemPrompt.section': ['practice'],
  'systemPrompt.assemble': ['practice'],
  'skills.registerProvider': ['practice'],
  // Only 0.2.1 and later have this one.
  'workingDirectory.get': ['guard', 'search'],
  // Only the web profile has these two.
  agentPresets: ['practice'],
  connection: ['practice'],
} satisfies Record<string, FeatureName[]>

export type HostApi = keyof typeof HOST_APIS
