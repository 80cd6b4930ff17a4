import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { CLI, race, run } from '../measure.mjs';
import { dragonFile } from './parse-x.mjs';

const work = 'mese_dragon.x to .glb, whole process';

export async function xToGlb(workspace) {
  const { file, skipped } = dragonFile();
  if (skipped) return [{ work, skipped }];

  const [own, other] = ['ours.glb', 'assimp.glb'].map((name) => join(workspace.folder, name));
  const sides = {
    ours: () => run(process.execPath, [CLI, 'split', file, '--out', own, '--force']),
    assimp: () => run('assimp', ['export', file, other]),
  };
  const { ours, assimp } = await race(sides, { warmUps: 3, rounds: 30 });
  const { issues, info } = await validateBytes(readFileSync(own));
  assert.deepEqual([issues.numErrors, info.hasSkins, info.animationCount], [0, true, 1]);
  return [{ work, against: 'assimp export', ms: [ours, assimp], most: 2 }];
}
