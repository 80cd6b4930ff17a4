// Usage: npm run fuzz -- [RUNS] [SEED] [NAMES]. The fuzz tests, or those whose names match, at length and with a new seed.
import { runRandomTests } from './run-jest.mjs';

const ONE_HOUR_MS = 3_600_000;

// The heap is capped so that a runaway allocation fails the run.
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --max-old-space-size=1024`;

runRandomTests({
  script: 'fuzz',
  runsVariable: 'FUZZ_RUNS',
  defaultRuns: 20_000,
  args: [
    `--testTimeout=${ONE_HOUR_MS}`,
    `--testPathPatterns=(${process.argv[4] ?? ''})-?fuzz(\\.long)?\\.test`,
  ],
});
