import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from '@jest/globals';
import { RUN_ALL } from './needs.js';

/** Shows as skipped where `assimp` is not on the PATH. */
export const testWithAssimp = spawnSync('assimp', ['version']).status === 0 || RUN_ALL ? test : test.skip;

const ANIMATION = /<Animation name="(.*?)" duration="(.*?)" tick_cnt="(.*?)">\s*<NodeAnimList num="(\d+)"/g;

/** What assimp, with no post-processing, finds in a file. Throws if it cannot load it. */
export function assimpAnimations(bytes: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'cutscenes-assimp-'));
  try {
    writeFileSync(join(folder, 'model.x'), bytes);
    execFileSync('assimp', ['dump', 'model.x', 'model.assxml', '-r'], { cwd: folder });
    const dump = readFileSync(join(folder, 'model.assxml'), 'latin1');
    return Array.from(dump.matchAll(ANIMATION), ([, name, duration, rate, channels]) => ({
      name,
      duration: Number(duration),
      ticksPerSecond: Number(rate),
      channels: Number(channels),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
