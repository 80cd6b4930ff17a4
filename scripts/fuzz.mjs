// Usage: npm run fuzz -- [RUNS] [SEED]. Every fuzz test, at length and with a new seed.
import { runRandomTests } from './run-jest.mjs';

const ONE_HOUR_MS = 3_600_000;

// The heap is capped so that a runaway allocation fails the run.
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --max-old-space-size=1024`;

runRandomTests({
  script: 'fuzz',
  runsVariable: 'FUZZ_RUNS',
  defaultRuns: 20_000,
  args: [`--testTimeout=${ONE_HOUR_MS}`, '--testPathPatterns=fuzz[\\w-]*\\.test'],
});
