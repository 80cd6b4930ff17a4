import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readX } from '../../dist/formats.js';
import { race, run } from '../measure.mjs';

const work = 'Parse mese_dragon.x, in process';

/** The file that both readers get, or why they cannot be compared. */
export function dragonFile() {
  const { CUTSCENES_CORPUS: corpus } = process.env;
  const file = corpus && join(corpus, 'x', 'mese_dragon.x');
  if (!file || !existsSync(file)) return { skipped: 'CUTSCENES_CORPUS has no x/mese_dragon.x' };
  return spawnSync('assimp', ['version']).status === 0 ? { file } : { skipped: 'assimp is not on the PATH' };
}

export async function parseX() {
  const { file, skipped } = dragonFile();
  if (skipped) return [{ work, skipped }];

  const sides = { ours: () => readX(readFileSync(file)), assimp: () => run('assimp', ['info', file, '-r']) };
  const [, channels] = /Animation Channels:\s+(\d+)/.exec((await sides.assimp()).stdout);
  assert.equal(sides.ours().sets.flatMap((set) => set.animations).length, Number(channels));

  const { ours, assimp } = await race(sides, { warmUps: 3, rounds: 30 });
  return [{ work, against: 'assimp info -r', ms: [ours, assimp], most: 1 }];
}
