// Runs inside the extension host, on the demo project. `run` is the contract of @vscode/test-electron.
const assert = require('node:assert/strict')
const { setTimeout: sleep } = require('node:timers/promises')
const vscode = require('vscode')

const execute = vscode.commands.executeCommand
const extension = () => vscode.extensions.getExtension('dsh-bridle.dsh-bridle')
const projectFile = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name)
const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs)

async function eventually(check) {
  for (const deadline = Date.now() + 30_000; ; await sleep(50)) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}

async function openInstructions() {
  const { document } = await vscode.window.showTextDocument(projectFile('AGENTS.md'))
  return { uri: document.uri, at: (text) => document.positionAt(document.getText().indexOf(text) + 2) }
}

const TESTS = {
  async 'every command of the manifest is registered'() {
    const registered = await vscode.commands.getCommands()
    const declared = extension().packageJSON.contributes.commands.map(({ command }) => command)
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    )
  },

  async 'a missing import is an error until its file exists'() {
    const { uri } = await openInstructions()
    const codes = () => vscode.languages.getDiagnostics(uri).map(({ code }) => code?.value ?? code)
    await eventually(() => assert.deepEqual(codes(), ['missing']))
    await vscode.workspace.fs.writeFile(projectFile('docs/releasing.md'), Buffer.from('# Releasing\n'))
    await eventually(() => assert.deepEqual(codes(), []))
  },

  async 'hovering an import shows its size'() {
    const { uri, at } = await openInstructions()
    await eventually(async () => {
      const hovers = await execute('vscode.executeHoverProvider', uri, at('@docs/architecture.md'))
      assert.match(hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join(), /3\\?\.9(&nbsp;| )KiB/)
    })
  },

  async 'the preview opens beside the file'() {
    await openInstructions()
    await execute('bridle.imports.preview')
    await eventually(() => assert.ok(tabs().some(({ input }) => input instanceof vscode.TabInputWebview)))
  },

  async "the editor's Node has the SQLite that the relay needs"() {
    const database = new (require('node:sqlite').DatabaseSync)(':memory:')
    assert.equal(database.prepare('SELECT 1 AS one').get().one, 1)
    database.close()
  },
}

exports.run = async () => {
  await extension().activate()
  for (const [name, test] of Object.entries(TESTS)) {
    await test().catch((error) => Promise.reject(new Error(`${name}: ${error.stack}`)))
    console.log(`ok: ${name}`)
  }
  return Object.keys(TESTS).length
}
