import { readFileSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { buildAnm } from '../support/ifp-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { peakOf, REPORT_PEAK } from '../support/peak-memory.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { mszip, textX, u32 } from '../support/x-model.js';

const MB = 1024 * 1024;
const demo = (path) => readFileSync(new URL(`../../seed/demo/${path}`, import.meta.url));
const cut = demo('demo-sa/dock1a.cut');

function inflatingX() {
  const blocks = mszip(Buffer.alloc(32_768, ' ')).subarray(4);
  const count = (256 * MB) / 32_768 + 1;
  return Buffer.concat([
    Buffer.from('xof 0303tzip0032'),
    u32(16 + count * 32_768),
    ...Array(count).fill(blocks),
  ]);
}

// Each is a sound start, and then a hole up to one byte past the limit. Holes take no room on the disk.
const CASES = [
  ['big.cut', cut, 16 * MB + 1, '16 MB'],
  ['big.dat', demo('demo-sa/dock1a.dat'), 16 * MB + 1, '16 MB'],
  ['big.csv', demo('demo-sa/scenes.csv'), 16 * MB + 1, '16 MB'],
  ['american.gxt', demo('demo-sa/american.gxt'), 64 * MB + 1, '64 MB'],
  ['big.ifp', demo('demo-sa/dock1a.ifp'), 256 * MB + 1, '256 MB'],
  ['big.anm', buildAnm({ seconds: 1, keyCount: 2 }), 256 * MB + 1, '256 MB'],
  ['big.x', demo('demo-x/robot.x'), 256 * MB + 1, '256 MB'],
  ['inflating.x', inflatingX(), null, '256 MB'],
  ['deep.x', textX('Frame {'.repeat(257) + '}'.repeat(257)), null, '256 levels'],
  ['crowded.img', Buffer.concat([Buffer.from('VER2'), u32(65_536)]), 4 * MB, '65,535'],
  // NTFS would set the whole 8 GB aside.
  ...(process.platform === 'win32'
    ? []
    : [['big.img', buildImgV2([{ name: 'a.cut', bytes: cut }]), 8192 * MB + 1, '8 GB']]),
];

// A heap limit does not count file buffers, so the command also reports its peak size.
const nodeArgs = ['--max-old-space-size=128', ...REPORT_PEAK];

async function run(args) {
  const { status, stdout, stderr } = await cutscenes([...args, '--json'], { db: tempDb(), nodeArgs });
  return { status, report: JSON.parse(stdout), peakMb: peakOf({ stderr }) / MB };
}

describe.each(['import', 'check'])('%s, under a memory cap', (command) => {
  let result, ordinary;

  beforeAll(async () => {
    const folder = tempFolder({ 'fine.cut': cut, ...Object.fromEntries(CASES) });
    for (const [name, , size] of CASES) if (size) truncateSync(join(folder, name), size);
    ordinary = await run([command, join(folder, 'fine.cut')]);
    result = await run([command, join(folder, '*')]);
  });

  test.each(CASES.map(([name, , , limit]) => [name, limit]))(
    'refuses %s, naming the limit of %s',
    (name, limit) => {
      const found = (result.report.diagnostics ?? result.report).filter(
        ({ file }) => basename(file) === name,
      );
      expect(found).toMatchObject([{ severity: 'ERROR', message: expect.stringContaining(limit) }]);
    },
  );

  test('reads none of them whole', () => {
    expect(result.status).toBe(1);
    expect(result.peakMb).toBeLessThan(ordinary.peakMb + 50);
  });
});

test('an archive of 1 GB is imported without being read whole', async () => {
  const folder = tempFolder({ 'cuts.img': buildImgV2([{ name: 'a.cut', bytes: cut }]) });
  truncateSync(join(folder, 'cuts.img'), 1024 * MB);
  const { report, peakMb } = await run(['import', folder]);
  expect(report.scenes).toEqual(['sa/a']);
  expect(peakMb).toBeLessThan(400);
});
