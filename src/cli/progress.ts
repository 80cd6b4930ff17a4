import { Presets, SingleBar } from 'cli-progress';
import type { Invocation, Io } from './invocation.js';

type OnProgress = (done: number, total: number) => void;

/** The bar shows only on a terminal. */
export async function withProgress<T>(
  cli: Invocation,
  label: string,
  work: (onProgress: OnProgress) => Promise<T>,
): Promise<T> {
  const bar = new SingleBar(
    { format: `${label} {bar} {percentage}%`, clearOnComplete: true, linewrap: true, stream: cli.io.stderr },
    Presets.legacy,
  );
  bar.start(1, 0);
  try {
    return await work((done, total) => bar.update(total > 0 ? done / total : 0));
  } finally {
    bar.stop();
  }
}

interface Drawing {
  env: Io['env'];
  signal: AbortSignal;
  onProgress: OnProgress;
}

/** Drawing can take hours, so where no bar can show, as in Git Bash or a log, a line now and then tells how far it is. */
export function whileDrawing<T>(
  cli: Invocation,
  label: string,
  work: (drawing: Drawing) => Promise<T>,
  quietMs = 30_000,
): Promise<T> {
  const signal = cli.signal('What was drawn is kept. Give the same command again to go on.');
  let toldAt = Date.now();
  return withProgress(cli, label, (moveBar) =>
    work({
      env: cli.io.env,
      signal,
      onProgress(done, total) {
        moveBar(done, total);
        if (cli.io.stderr.isTTY || Date.now() - toldAt < quietMs) return;
        toldAt = Date.now();
        cli.say(`${label}: ${Math.floor((100 * done) / total)}%`);
      },
    }),
  );
}
