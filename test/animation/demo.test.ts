import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { motionOverTime } from '../../src/animation/motion.js';
import { readX } from '../../src/formats.js';
import { readClipList } from '../../src/formats/clip-list/read.js';
import { splitSets } from '../../src/split.js';
import { assimpAnimations, testWithAssimp } from '../support/x-assimp.js';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const demoFile = (name: string) => readFileSync(inProject(`seed/demo/demo-x/${name}`));
const robot = demoFile('robot.x');
const clips = readClipList(demoFile('robot-clips.txt')).clips;

test('the demo model is what its script writes', () => {
  const folder = mkdtempSync(join(tmpdir(), 'cutscenes-demo-'));
  try {
    execFileSync(process.execPath, [inProject('scripts/demo/x-model.mjs'), folder]);
    for (const name of ['robot.x', 'robot-clips.txt']) {
      expect(readFileSync(join(folder, name), 'utf8')).toBe(demoFile(name).toString());
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test('its motion peaks where one action gives way to the next', () => {
  const { sets, diagnostics } = readX(robot);
  expect(diagnostics).toEqual([]);
  const peaks = motionOverTime(sets[0], 500)
    .toSorted((a, b) => b.amount - a.amount)
    .slice(0, 4);
  expect(new Set(peaks.map(({ keyPosition }) => keyPosition))).toEqual(
    new Set(clips.slice(1).map(({ from }) => from)),
  );
});

testWithAssimp('its clips load in assimp', () => {
  const keyCounts = { idle: 24, walk: 25, wave: 30, jump: 20, bow: 26 };
  expect(assimpAnimations(splitSets(robot, { unit: 'KEY', clips }).bytes)).toEqual(
    Object.entries(keyCounts).map(([name, keys]) => ({
      name,
      duration: (keys - 1) * 160,
      ticksPerSecond: 4800,
      channels: 7,
    })),
  );
});
