import { render } from 'preact'
import type { HookRow } from '../../dsh-plugin/core/hook-log/index.ts'
import { connect } from '../shared/bridge.ts'

const Rows = ({ rows }: { rows: HookRow[] }) => (
  <table>
    {rows.map((row) => (
      <tr>
        {[row.point, row.handlerId, row.decision, row.reason].map((cell) => (
          <td>{cell}</td>
        ))}
      </tr>
    ))}
  </table>
)

const bridge = connect<HookRow[], 'ready'>()
bridge.onMessage((rows) => render(<Rows rows={rows} />, document.getElementById('root')!))
bridge.postMessage('ready')
