import fc from 'fast-check'

// Seeded and quick by default. FUZZ_RUNS and FUZZ_SEED turn every property test into a long fuzz run.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 20270102), numRuns: Number(process.env.FUZZ_RUNS ?? 100) })
