import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Overview } from '../core/practice/index.ts'
import { errorMessage, t } from '../core/text/index.ts'
import type { Ask } from './connection.ts'
import { Features } from './features.tsx'
import { HookPoints } from './hook-points.tsx'
import { ImportsForm } from './imports-form.tsx'
import { useLanguage } from './language.ts'
import styles from './page.css'
import { Limits, Resources } from './resources.tsx'

export function Page({ ask }: { ask: Ask }): VNode {
  useLanguage()
  const [overview, setOverview] = useState<Overview>()
  const [failure, setFailure] = useState('')

  useEffect(() => {
    const refresh = (): void =>
      void ask().then(
        (fresh) => (setOverview(fresh), setFailure('')),
        (error) => setFailure(errorMessage(error)),
      )
    refresh()
    // The settings may have changed in the editor meanwhile.
    addEventListener('focus', refresh)
    return () => removeEventListener('focus', refresh)
  }, [ask])

  return (
    <div class="dsh-bridle">
      <style>{styles}</style>
      <h2>DSH Bridle {overview && <small>{overview.version}</small>}</h2>
      {failure && <p role="alert">{failure}</p>}
      {!overview && !failure && <p class="note">{t('Asking DSH…')}</p>}
      {overview && (
        <>
          <p class="note">{t('Settings are kept in {0}', overview.settingsFile)}</p>
          {overview.problems.map(({ line, key, message }) => (
            <p role="alert">{t('Line {0} of the settings: {1}', line, [key, message].filter(Boolean).join(': '))}</p>
          ))}
          <Features {...overview} />
          <ImportsForm saved={overview.imports} save={async (edit) => setOverview(await ask(edit))} />
          <HookPoints {...overview} />
          <Resources {...overview} />
          <Limits />
        </>
      )}
    </div>
  )
}
