// Usage: npm run fuzz -- [RUNS] [SEED] [NAMES]. The fuzz tests, or those whose names match, at length and with a new seed.
// Those named "readers" reach every reader of a user's file, and their inputs are counted.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runRandomTests } from './run-jest.mjs';

const ONE_HOUR_MS = 3_600_000;
const TALLY = join(tmpdir(), `cutscenes-fuzz-${process.pid}.jsonl`);

// The heap is capped so that a runaway allocation fails the run.
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --max-old-space-size=1024`;
process.env.FUZZ_TALLY = TALLY;

process.on('exit', () => {
  if (!existsSync(TALLY)) return;
  const rows = readFileSync(TALLY, 'utf8').trimEnd().split('\n').map(JSON.parse);
  const total = (column) => [column, Math.round(rows.reduce((sum, [, row]) => sum + row[column], 0))];
  const all = Object.fromEntries(['inputs', 'read', 'CPU s'].map(total));
  console.table({ ...Object.fromEntries(rows), all });
  rmSync(TALLY);
});

runRandomTests({
  script: 'fuzz',
  runsVariable: 'FUZZ_RUNS',
  defaultRuns: 20_000,
  args: [
    `--testTimeout=${ONE_HOUR_MS}`,
    `--testPathPatterns=(${process.argv[4] ?? ''})-?fuzz(\\.long)?\\.test`,
  ],
});
