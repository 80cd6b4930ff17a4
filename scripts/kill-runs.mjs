// Usage: npm run kill-runs -- [RUNS] [SEED]. Kills imports and edit runs at random points. It needs `sqlite3` built.
import { runRandomTests } from './run-jest.mjs';

runRandomTests({
  script: 'kill-runs',
  runsVariable: 'KILL_RUNS',
  defaultRuns: 100,
  args: ['--runTestsByPath', 'test/faults/kill.test.ts'],
});
