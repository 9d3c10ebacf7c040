/** A small Claude Code plugin with one of each part, written as loosely as real ones are. */
export const SAMPLE_PLUGIN = {
  '.claude-plugin/plugin.json': JSON.stringify({
    name: 'shop-kit',
    mcpServers: {},
    commands: ['./commands', './extra/ship.md'],
  }),
  '.mcp.json': JSON.stringify({ mcpServers: { shop: { command: 'node', args: ['server.js'] } } }),
  'hooks/hooks.json': JSON.stringify({ hooks: { PreToolUse: [] } }),
  'skills/Price Rules/SKILL.md': '# Price rules\n\nKeep money in cents.\n\nUse `Read` on `reference/tax.md`.\n',
  'skills/Price Rules/reference/tax.md': 'Search with `Grep`.\n',
  'commands/deploy.md':
    '---\ndescription: Deploy: build, then ship\nargument-hint: [env] [tag]\nallowed-tools: Bash(git add:*), Read\n---\nDeploy to $ARGUMENTS with `Bash`.\n',
  'commands/git/sync.md': 'Pull, then rebase.\n',
  'commands/部署.md': '把当前分支部署到测试环境。\n',
  'extra/ship.md': 'Ship it.\n',
  'agents/reviewer.md':
    '---\nname: code-reviewer\ndescription: Reviews shop code\ntools: Read, Grep, Glob, LS\nmodel: opus\n---\nReview as the shop does.\n',
  'rules/money.md': '---\npaths:\n  - "src/**/*.ts"\n---\n# Money\n\nNever use floats.\n',
}
