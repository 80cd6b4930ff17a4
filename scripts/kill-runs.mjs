// Usage: npm run kill-runs -- [RUNS] [SEED] [KINDS]. Kills each kind of write, or those that match, at random points.
// It needs `sqlite3` built.
import { runRandomTests } from './run-jest.mjs';

// Without `sqlite3` this must fail, not skip.
process.env.CUTSCENES_ALL_TESTS = '1';
process.env.KILL_KINDS = process.argv[4] ?? '';

runRandomTests({
  script: 'kill-runs',
  runsVariable: 'KILL_RUNS',
  defaultRuns: 100,
  args: ['--runTestsByPath', 'test/faults/kill.long.test.ts'],
});
