// The real Windows Node judges paths on a real drive. The commands are text; nothing runs them.
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { repoPath } from '../../../scripts/repo.ts'
import { expand } from '../../cases/secrets.mjs'
import { writeFiles } from '../../support/scratch.ts'
import { createWindowsScratch, windowsPath } from '../../support/wine.ts'
import { readRows } from '../../unit/guard/fixture.ts'

const scratch = createWindowsScratch()
afterAll(scratch.remove)
const folder = join(scratch.root, '我的 app')
const workspace = windowsPath(folder)

function check(calls, args) {
  const input = calls.map((call) => `${JSON.stringify(call)}\r\n`).join('')
  const cli = windowsPath(repoPath('dsh-plugin/dist/cli.js'))
  const { stdout, stderr } = scratch.node([cli, 'check', '--json', ...args], { input })
  expect(stderr).not.toContain('bridle:')
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

test('the PowerShell rows get the same answers on Windows itself', () => {
  const rows = readRows('guard.jsonl').filter(({ tool }) => tool === 'pwsh')
  const calls = rows.map(({ tool, arguments: { command } }) => ({
    tool,
    arguments: { command: expand(command.replaceAll('{WS}', 'C:\\ws\\app')) },
  }))
  const verdicts = check(calls, ['--workspace', 'C:\\ws\\app', '--home', 'C:\\Users\\dev'])
  expect(verdicts.map(({ decision }) => decision)).toEqual(rows.map((row) => row.expect))
})

test('drives, letter case, the temp folder, scripts and settings are read as Windows reads them', () => {
  writeFiles(folder, {
    'package.json': '\uFEFF{"scripts":{"wipe":"rd /s /q ..\\\\other","start":"set PORT=1&& vite"}}',
    'tidy.ps1': Buffer.from('\uFEFF# 清理\r\nRemove-Item "$PSScriptRoot\\.." -Recurse\r\n', 'utf16le'),
    'tidy.bat': '@echo off\r\nrem 清理\r\nrmdir /s /q "%~dp0"\r\n',
    'lab/idea.py': '',
    'PLAN.md': '',
    '.dsh/bridle.yml': 'guard:\r\n  commands:\r\n    - prefix: terraform destroy\r\n',
  })
  const pwsh = (command) => ({ tool: 'pwsh', arguments: { command } })
  const write = (file_path) => ({ tool: 'write', arguments: { file_path, content: 'x' } })
  const expected = [
    ['deny', pwsh(`Remove-Item '${workspace.toUpperCase()}' -Recurse`)],
    ['allow', pwsh(`Remove-Item '${workspace.toLowerCase().replaceAll('\\', '/')}/dist' -Recurse`)],
    ['allow', pwsh('Remove-Item $env:temp\\build-1 -Recurse')],
    ['deny', pwsh('Remove-Item $env:TEMP -Recurse')],
    ['deny', pwsh('Remove-Item \\Windows -Recurse')],
    ['ask', pwsh('Remove-Item LAB -Recurse')],
    ['deny', pwsh('Set-Location missing; Remove-Item * -Recurse')],
    ['deny', pwsh('.\\tidy.ps1')],
    ['deny', pwsh('cmd /c tidy.bat')],
    ['deny', pwsh('npm run wipe')],
    ['deny', pwsh('npm start')],
    ['deny', pwsh('Terraform.exe destroy')],
    ['ask', pwsh('Set-Content $env:DSH_HOME\\BRIDLE\\config.yml x')],
    ['deny', { tool: 'bash', arguments: { command: 'rm -rf /c/Users' } }],
    ['allow', write('plan.MD')],
    ['deny', write(`${workspace}\\Docs\\..\\SUMMARY.md`)],
  ]
  const verdicts = check(
    expected.map(([, call]) => call),
    ['--workspace', workspace],
  )
  expect(verdicts.map(({ decision }, index) => [decision, expected[index][1]])).toEqual(expected)
})
