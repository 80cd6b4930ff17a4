import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition. The test's own timeout ends a wait that is in vain. */
export async function until(holds) {
  while (!(await holds())) await sleep(2, undefined, { ref: false });
}
