import { describe, expect, test } from 'vitest'
import { SCHEMA } from '../../../dsh-plugin/core/config/index.ts'
import { bundledText, listBundledSkills, readSkillBody } from '../../../dsh-plugin/core/practice/index.ts'

const skills = listBundledSkills()
const namesOf = (wanted) =>
  skills
    .filter(({ kind }) => kind === wanted)
    .map(({ name }) => name)
    .sort()
    .join(' ')
const bodyOf = (wanted) => readSkillBody(skills.find(({ name }) => name === wanted))
const alwaysOn = ['kernel', 'digest', 'agreement'].map(bundledText)

describe('the bundled texts', () => {
  test('keep the names that users of the earlier plugins know', () => {
    expect(namesOf('skill')).toBe(
      'accessibility backend-patterns clickhouse-io coding-standards computer-use continuous-learning eval-harness frontend-patterns project-guidelines-example security-review strategic-compact tdd-workflow verification-loop',
    )
    expect(namesOf('prompt')).toBe(
      'build-fix checkpoint code-review e2e eval learn orchestrate plan refactor-clean setup-pm tdd test-coverage update-codemaps update-docs verify',
    )
    expect(namesOf('persona')).toBe(
      'architect build-error-resolver code-reviewer doc-updater e2e-runner planner refactor-cleaner security-reviewer tdd-guide',
    )
    expect(namesOf('rule')).toBe(
      'rule-agents rule-coding-style rule-git-workflow rule-hooks rule-patterns rule-performance rule-security rule-testing',
    )
    expect(namesOf('context')).toBe('context-dev context-research context-review')
  })

  test('fit their budgets', () => {
    expect(Buffer.byteLength(bundledText('kernel'))).toBeLessThanOrEqual(4000)
    expect(Buffer.byteLength(`<system-reminder>\n${bundledText('digest')}\n</system-reminder>`)).toBeLessThanOrEqual(
      300,
    )
  })

  test('hold no template braces where DSH would expand them', () => {
    expect(alwaysOn.filter((text) => text.includes('{{'))).toEqual([])
  })

  test('each have a description in both languages', () => {
    expect(skills.filter(({ description, zh }) => !description || !/\p{Script=Han}/u.test(zh))).toEqual([])
  })

  test("name none of Claude Code's paths or tools", () => {
    const foreign = /claude|\$ARGUMENTS|`(Read|Write|Edit|Bash|Task|Grep|Glob|TodoWrite|WebFetch)`/i
    const lowerCaseTools = /`[a-z_]+`/g
    const texts = [...alwaysOn, ...skills.map(readSkillBody)]
    expect(texts.flatMap((text) => foreign.exec(text.replace(lowerCaseTools, '')) ?? [])).toEqual([])
  })

  test('tell the model to load only skills that it can load', () => {
    const loadable = skills.filter(({ kind }) => kind !== 'prompt').map(({ name }) => name)
    const named = skills.flatMap((skill) => readSkillBody(skill).match(/(?<=[Ll]oad (the skill )?`)[^`]+/g) ?? [])
    expect(named.length).toBeGreaterThan(20)
    expect(named.filter((name) => !loadable.includes(name))).toEqual([])
  })

  test("explain each of the guard's rules", () => {
    expect(Object.keys(SCHEMA.guard.rules).filter((rule) => !bodyOf('rule-hooks').includes(`\`${rule}\``))).toEqual([])
  })
})
