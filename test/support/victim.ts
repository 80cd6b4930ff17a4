import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, startServer } from './cli.js';
import { keepEditing } from './crash-game.js';

const nodeArgs = ['--import', new URL('tell-first-write.mjs', import.meta.url).href];
/** Leaves the lock free often enough for the other process to get on. */
const WRITERS_PAUSE_MS = 15;

/** Starts a command, or a server and `request` against it, and returns at its first write. */
export async function startVictim(db, { args, request }) {
  const run = request ? await startServer({ db, nodeArgs }) : launch(args, { db, nodeArgs });
  const isWriting = once(run.child.stderr, 'data');
  const done = request ? request(run) : run.finished;
  await Promise.race([isWriting, done]);
  async function kill() {
    run.child.kill('SIGKILL');
    await Promise.allSettled([done, run.finished]);
  }
  return { done, kill };
}

/** Edits a scene from this process, over and over. The function that it gives waits for one more edit, and stops. */
export function startSecondWriter(opening, id, acknowledged) {
  let lastCount = Infinity;
  const own = [];
  const writing = opening.then(async (catalog) => {
    async function post(operation) {
      await sleep(WRITERS_PAUSE_MS);
      const response = await catalog.execute(operation);
      return { json: () => response };
    }
    await keepEditing({ post }, id, own, () => own.length > lastCount).finally(() => catalog.close());
  });
  return async function stop() {
    lastCount = own.length;
    await writing;
    if (own.length <= lastCount) throw new Error('The second process could not write after the kill.');
    acknowledged.push(...own);
  };
}
