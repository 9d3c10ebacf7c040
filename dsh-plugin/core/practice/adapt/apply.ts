import { writeFileSync } from 'atomically'
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { checksum } from '../checksum.ts'
import { readLedger, writeLedger } from './ledger.ts'
import { actionFor, type ImportPlan } from './plan.ts'

function removeWithEmptyFolders(file: string, top: string): void {
  rmSync(file, { force: true })
  for (let folder = dirname(file); folder.length > top.length; folder = dirname(folder))
    if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder)
}

/** Carries out a plan and returns what was done. A file that the user has changed since the plan is kept too. */
export function applyImport(plan: ImportPlan): ImportPlan {
  const { skillsFolder, ledgerFile } = plan
  const ledger = readLedger(ledgerFile)
  try {
    const files = plan.files.map((file) => {
      const { path, content, executable } = file
      const action = file.action === 'keep' ? 'keep' : actionFor(skillsFolder, ledger, path, content)
      if (action === 'remove') removeWithEmptyFolders(join(skillsFolder, path), skillsFolder)
      if (content && (action === 'create' || action === 'update'))
        writeFileSync(join(skillsFolder, path), content, { fsync: false, mode: executable ? 0o755 : 0o644 })
      if (!content) ledger.delete(path)
      else if (action !== 'keep') ledger.set(path, checksum(content))
      return { ...file, action }
    })
    return { ...plan, files }
  } finally {
    writeLedger(ledgerFile, ledger)
  }
}
