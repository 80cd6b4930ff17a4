import fc from 'fast-check';

// Seeded, so that a failure repeats. The long fuzz run overrides both.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20041026),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
});
