import type { Scope } from './scope.ts'

const RISKY_WORD = /\b(rm|rmdir|rd|del|ri|rimraf|remove-item|delete|push|reset|clean|branch|checkout|restore)\b/i

/**
 * The shell will most likely refuse the script too, and its message helps the agent more than ours. But the
 * fault may be our parser's, so a script that could destroy something is not passed on that guess.
 */
export function noteSyntaxError(scope: Scope, text: string, message: string): void {
  if (RISKY_WORD.test(text) || /nest|depth/i.test(message))
    scope.tracer.effects.gaps.push({ why: `it has a syntax error (${message.slice(0, 80)})`, script: scope.script })
}
