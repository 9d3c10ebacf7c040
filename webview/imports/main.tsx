import { render } from 'preact'
import { connect } from '../shared/bridge.ts'

const bridge = connect<string, 'ready'>()
bridge.onMessage((text) => render(<pre id="exact-text">{text}</pre>, document.getElementById('root')!))
bridge.postMessage('ready')
