import { render } from 'preact'
import { App } from './app.tsx'
import './page.css'
import './strip.css'
import './table.css'
import './details.css'

render(<App />, document.getElementById('root')!)
