// Stops a dev server in the foreground, which would hold the turn until it times out.
// A build, a help text, and a run that is detached or time-limited all pass.
import { asksForHelp, byName, parseOptions, type Command } from '../../shell/index.ts'
import { quoted, type Rule } from '../finding.ts'

type Serves = (args: string[]) => boolean

const VALUED =
  'c config p port host H m mode l log-level logLevel base root app A f file env-file profile project-name a'
const operands = (args: string[]): string[] => parseOptions(args, { valued: VALUED }).operands

const always: Serves = () => true
const withVerb =
  (pattern: RegExp): Serves =>
  (args) =>
    pattern.test(operands(args)[0] ?? '')
const withWord =
  (pattern: RegExp): Serves =>
  (args) =>
    args.some((word) => pattern.test(word))

const composeUp: Serves = (args) =>
  operands(args)[0] === 'up' &&
  !parseOptions(args).has('d', 'detach', 'wait', 'no-start', 'dry-run', 'abort-on-container-exit', 'exit-code-from')

/** A watcher reruns builds and tests too; only the name of its entry file tells that it serves. */
const watchesServer: Serves = (args) =>
  !withWord(/\b(tests?|spec|build)\b/)(args) && withWord(/(^|[\\/])(server|app|main|index|api)\.[cm]?[jt]sx?$/)(args)

const SERVERS = byName<Serves>({
  'vite vitepress rsbuild': (args) => !withVerb(/^(build|optimize|init|inspect)$/)(args),
  parcel: (args) => args.length > 0 && !withVerb(/^(build|watch|help)$/)(args),
  next: withVerb(/^(dev|start|)$/),
  'nuxt nuxi astro remix react-router wrangler netlify vercel fastapi vinxi rspack tauri quasar umi max mintlify medusa svelte-kit':
    withVerb(/^((vite:)?dev|serve|preview)$/),
  'react-scripts craco react-app-rewired docusaurus expo react-native rasa': withVerb(/^start$/),
  'gatsby strapi': withVerb(/^(develop|serve|start)$/),
  'ng ember hugo jekyll mkdocs zola mdbook hexo rails trunk ionic nx': withVerb(/^(serve|server|s)$/),
  'vue-cli-service webpack webpack-cli vuepress storybook': withVerb(/^(serve|dev)$/),
  'webpack-dev-server start-storybook serve http-server live-server json-server lite-server sirv': always,
  'http.server simplehttpserver uvicorn hypercorn daphne sphinx-autobuild puma rackup air': always,
  gunicorn: (args) => !withWord(/^(-D|--daemon|--check-config|--print-config)$/)(args),
  'flask streamlit chainlit': withVerb(/^run$/),
  'manage.py django-admin django': withVerb(/^runserver/),
  'browser-sync nest': withVerb(/^start$/),
  'eleventy esbuild': withWord(/^--serve/),
  jupyter: (args) => operands(args).length === 1 && withVerb(/^(lab|notebook)$/)(args),
  php: (args) => args.includes('-S') || (args[0] === 'artisan' && args[1] === 'serve'),
  mix: withVerb(/^phx\.server$/),
  'mvn mvnw gradle gradlew': withWord(/^(spring-boot:run|quarkus:dev|(.*:)?bootRun|quarkusDev)$/),
  dotnet: (args) => args[0] === 'watch' && !withWord(/^(test|build)$/)(args),
  'nodemon ts-node-dev': (args) => args.length === 0 || watchesServer(args),
  tsx: (args) => args[0] === 'watch' && watchesServer(args),
  'node bun': (args) => parseOptions(args, { leading: true }).has('watch', 'hot') && watchesServer(args),
  docker: (args) => args[0] === 'compose' && composeUp(args.slice(1)),
  'docker-compose': composeUp,
})

function servesInForeground({ program, args, detached, unresolvedScript }: Command): boolean {
  if (detached || !(unresolvedScript === 'dev' || SERVERS.get(program)?.(args))) return false
  const isQuestion = asksForHelp(args) || args.at(-1) === '-h' || (args.length === 1 && /^-v$/i.test(args[0] ?? ''))
  return !isQuestion && !(program === 'rails' && withWord(/^(-d|--daemon)$/)(args))
}

export const blockDevServer: Rule = ({ commands }) =>
  commands.filter(servesInForeground).map((command) => ({
    command,
    reason: `${quoted(command.source)} starts a server that never exits, so this call would hang. Call the tool again with run_in_background: true and read its log with job_output, or detach it or give it a time limit.`,
  }))
