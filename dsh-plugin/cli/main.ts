#!/usr/bin/env node
import module from 'node:module'

// From Node 22 on, V8 keeps the compiled program between runs. It must be on before the program loads.
module.enableCompileCache?.()
await import('./program.ts')
