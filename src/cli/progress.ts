import { Presets, SingleBar } from 'cli-progress';
import type { Invocation } from './invocation.js';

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
