import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const urlOf = (relative) => new URL(relative, import.meta.url).href;
export const pathOf = (relative) => fileURLToPath(urlOf(relative));
export const CLI = pathOf('../dist/cli/main.js');

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/**
 * The median time of each side, in milliseconds. The sides take turns, in an order that reverses every round, so
 * that a busy moment or a warm cache favours none.
 */
export async function race(sides, { warmUps, rounds }) {
  const entries = Object.entries(sides).map(([name, work]) => ({ name, work, times: [] }));
  for (let round = -warmUps; round < rounds; round++) {
    for (const { work, times } of entries.reverse()) {
      const { ms } = await timed(work);
      if (round >= 0) times.push(ms);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

/** Runs a program to its end, and throws if it fails. */
export async function run(program, args) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}${stdout}`);
  return { stdout, stderr };
}

/** The time, output and peak memory of a whole Node process. */
export async function runNode(...args) {
  const preload = urlOf('processes/peak-memory.mjs');
  const { ms, result } = await timed(() => run(process.execPath, ['--import', preload, ...args]));
  return { ms, stdout: result.stdout, megabytes: Number(result.stderr.split('\n').at(-1)) / 1e6 };
}
