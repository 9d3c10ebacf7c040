// How "Run in DSH" tells the process that it starts which queue to use, and that it may take a person's claim.

/** DSH refuses names that start with DSH_ in a project's .env file, so a repository cannot set this. */
const VARIABLE = 'DSH_BRIDLE_HANDOVER'

export interface Handover {
  root: string
  ticket: string
}

export const handoverEnv = (handover: Handover): Record<string, string> => ({ [VARIABLE]: JSON.stringify(handover) })

export const readHandover = (env: NodeJS.ProcessEnv): Handover | undefined =>
  env[VARIABLE] ? JSON.parse(env[VARIABLE]) : undefined

/** The agent reads the task through its tools, so none of the task's text reaches a command line. */
export const handoverPrompt = (id: string): string =>
  `Work on relay task ${id}. Claim it with task_claim, do what it describes, then report with task_done. If you cannot finish it, return it with task_cancel.`
