import { pathApi, platformOf } from '../paths/index.ts'

/** The `@path` to type in `fromFile` so that it imports `target`. Both are absolute. */
export function formatImportPath(fromFile: string, target: string): string {
  const api = pathApi(platformOf(fromFile))
  const path = api.relative(api.dirname(fromFile), target).split(api.sep).join('/')
  return `@${path.replace(/^~/, './~').replaceAll(' ', '\\ ')}`
}
