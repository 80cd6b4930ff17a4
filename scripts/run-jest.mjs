import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';

const JEST = 'node_modules/jest/bin/jest.js';

/** Runs the tests that match `args`, and exits as Jest did. */
export function runTests(args, env) {
  const { status } = spawnSync(process.execPath, [JEST, ...args], {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { ...process.env, ...env },
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}

/** The same, with RUNS and SEED from the command line. */
export function runRandomTests({ script, runsVariable, defaultRuns, args }) {
  const [runs = `${defaultRuns}`, seed = `${randomInt(2 ** 31)}`] = process.argv.slice(2);
  if (!/^[1-9]\d*$/.test(runs) || !/^\d+$/.test(seed)) {
    console.error(`Usage: npm run ${script} -- [RUNS] [SEED]`);
    process.exit(2);
  }
  console.error(
    `To repeat this run: npm run ${script} -- ${[runs, seed, ...process.argv.slice(4)].join(' ')}`,
  );
  runTests(args, { [runsVariable]: runs, FUZZ_SEED: seed });
}
