import { describe, expect, it } from '@jest/globals';
import { largestTranslation, readIfpKeys } from '../../src/formats/ifp/keys.js';
import { isIfp, readIfp } from '../../src/formats/ifp/read.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { buildIfp, simpleAnimation } from '../support/ifp-builder.js';
import { unpackImg } from '../support/img-reader.js';

const WAVE = {
  name: 'wave',
  tracks: [
    {
      bone: 'Root',
      boneId: 0,
      keys: [
        { seconds: 0, position: [1, 2, 3] },
        { seconds: 0.5, position: [4, -20.5, 6], rotation: [0.5, -0.5, 0.25, 0.75] },
      ],
    },
    { bone: ' Pelvis', keys: [{ seconds: 0 }, { seconds: 1 }, { seconds: 2.5 }] },
    { bone: 'idle', keys: [] },
  ],
};

const refusal = (code: string, words = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });
const codesOf = (bytes: Buffer) => readIfp(bytes).diagnostics.map(({ code }) => code);
const oneTrack = (keys) =>
  buildIfp({ name: 'p', animations: [{ name: 'a', tracks: [{ bone: 'b', keys }] }] });

describe.each(['ANPK', 'ANP2', 'ANP3'] as const)('%s', (format) => {
  const bytes = buildIfp({ format, name: 'Dock1a', animations: [WAVE, simpleAnimation('second')] });

  it('lists animations and tracks', () => {
    expect(isIfp(bytes)).toBe(true);
    expect(readIfp(bytes)).toMatchObject({
      format,
      name: 'Dock1a',
      diagnostics: [],
      hasGta3Tracks: false,
      animations: [
        {
          name: 'wave',
          durationMs: 2500,
          keyCount: 5,
          tracks: [
            { bone: 'Root', boneId: 0, kinds: ['ROTATION', 'POSITION'], keyCount: 2 },
            { bone: ' Pelvis', boneId: null, kinds: ['ROTATION'], keyCount: 3 },
            { bone: 'idle', keyCount: 0 },
          ],
        },
        { name: 'second', durationMs: 1000 },
      ],
    });
  });

  it('decodes a page of keys as the game uses them', () => {
    const [wave] = readIfp(bytes).animations;
    expect(readIfpKeys(bytes, wave.tracks[0], 1, 500)).toEqual([
      {
        timeMs: 500,
        rotation: { x: 0.5, y: -0.5, z: 0.25, w: 0.75 },
        position: { x: 4, y: -20.5, z: 6 },
        scale: null,
      },
    ]);
    expect(readIfpKeys(bytes, wave.tracks[1], 0, 2).map(({ timeMs }) => timeMs)).toEqual([0, 1000]);
    expect(readIfpKeys(bytes, wave.tracks[1], 3, 2)).toEqual([]);
    expect(largestTranslation(bytes, wave)).toBe(20.5);
  });

  it('goes by counts, whatever the outer size says and whatever follows', () => {
    const stale = Buffer.concat([bytes, bytes]);
    stale.writeUInt32LE(12, 4);
    expect(readIfp(stale)).toMatchObject({ end: bytes.length, animations: [{}, {}] });
  });

  it('refuses the file cut short at any byte', () => {
    for (let size = 4; size < bytes.length; size++) {
      expect(() => readIfp(bytes.subarray(0, size))).toThrow(refusal('IFP_TRUNCATED'));
    }
  });

  it('refuses a count that the file cannot hold', () => {
    const inflated = Buffer.from(bytes);
    inflated.writeUInt32LE(0xffffffff, format === 'ANPK' ? 16 : 32);
    expect(() => readIfp(inflated)).toThrow(refusal('IFP_TRUNCATED', '4294967295 animations'));
  });
});

it('reads scale keys', () => {
  const bytes = oneTrack([{ seconds: 2, position: [1, 2, 3], scale: [40, 50, 60] }]);
  const [animation] = readIfp(bytes).animations;
  expect(animation.tracks[0].kinds).toEqual(['ROTATION', 'POSITION', 'SCALE']);
  expect(readIfpKeys(bytes, animation.tracks[0], 0, 1)).toMatchObject([
    { timeMs: 2000, scale: { x: 40, y: 50, z: 60 } },
  ]);
  expect(largestTranslation(bytes, animation)).toBe(3);
});

it.each([
  [40, false],
  [48, true],
] as const)('finds no bone id in an ANIM chunk of %i bytes', (animSize, hasGta3Tracks) => {
  const ifp = readIfp(buildIfp({ name: 'p', animations: [simpleAnimation('a')], animSize }));
  expect(ifp).toMatchObject({ hasGta3Tracks, animations: [{ tracks: [{ boneId: null, keyCount: 2 }] }] });
});

it('says where a chunk is missing', () => {
  const bytes = oneTrack([{ seconds: 0 }]);
  const offset = bytes.indexOf('CPAN');
  bytes.write('JUNK', offset);
  expect(() => readIfp(bytes)).toThrow(
    refusal('IFP_DAMAGED', `byte ${offset}: CPAN should be here, not "JUNK"`),
  );
});

describe('diagnostics', () => {
  it('reports a package name past 15 characters', () => {
    expect(codesOf(buildIfp({ name: 'x'.repeat(15), animations: [] }))).toEqual([]);
    expect(codesOf(buildIfp({ name: 'x'.repeat(16), animations: [] }))).toEqual([
      'IFP_PACKAGE_NAME_TOO_LONG',
    ]);
  });

  it('reports a track past 32,767 keys', () => {
    expect(codesOf(oneTrack(Array(32_767).fill({ seconds: 0 })))).toEqual([]);
    expect(codesOf(oneTrack(Array(32_768).fill({ seconds: 0 })))).toEqual(['IFP_TOO_MANY_KEYS']);
  });

  it('keeps a time that is no number out of durations and keys', () => {
    const bytes = oneTrack([{ seconds: NaN }]);
    const [animation] = readIfp(bytes).animations;
    expect([animation.durationMs, codesOf(bytes)]).toEqual([0, ['IFP_BAD_TIME']]);
    expect(() => readIfpKeys(bytes, animation.tracks[0], 0, 1)).toThrow(refusal('IFP_DAMAGED', 'NaN'));
  });

  it('reports too little room for keys, and mixed key types', () => {
    const bytes = buildIfp({ format: 'ANP3', name: 'p', animations: [WAVE] });
    bytes.writeUInt32LE(61, 64);
    bytes.writeUInt32LE(1, bytes.indexOf('idle') + 24);
    expect(codesOf(bytes)).toEqual(['IFP_KEY_BYTES', 'IFP_MIXED_KEY_TYPES']);
  });
});

describeCorpus('real packages', () => {
  it.each([
    ['changegear', 1],
    ['clothes', 13],
    ['counxref', 4],
    ['rifleNew', 5],
  ])('reads %s.ifp, whose rotations are all of about unit length', (name, count) => {
    const bytes = corpusFile(`ifp/${name}.ifp`);
    const { animations } = readIfp(bytes);
    const keys = animations.flatMap(({ tracks }) =>
      tracks.flatMap((track) => readIfpKeys(bytes, track, 0, Infinity)),
    );
    const lengths = keys.map(({ rotation: { x, y, z, w } }) => Math.hypot(x, y, z, w));
    expect(animations).toHaveLength(count);
    expect(Math.min(...lengths)).toBeGreaterThan(0.7);
    expect(Math.max(...lengths)).toBeLessThan(1.01);
  });

  it('stops before the stale animations of an overwritten package', () => {
    const [{ bytes }] = unpackImg(corpusFile('img/cuts.img'));
    expect(readIfp(bytes)).toMatchObject({
      format: 'ANPK',
      name: 'BCESA5w',
      end: bytes.readUInt32LE(4) + 8,
      animations: [{}, {}, {}],
    });
  });

  it('finds the known figures in those stale animations', () => {
    const [{ bytes }] = unpackImg(corpusFile('img/cuts.img'));
    bytes.writeUInt32LE(6, 16);
    const stale = readIfp(bytes).animations.slice(3);
    expect(stale.flatMap(({ tracks }) => tracks)).toHaveLength(105);
    expect(stale.reduce((sum, { keyCount }) => sum + keyCount, 0)).toBe(34_582);
    expect(Math.max(...stale.map(({ durationMs }) => durationMs)) / 1000).toBeCloseTo(65.87, 2);
  });

  it('reads a package that understates its key bytes', () => {
    const [, { bytes }] = unpackImg(corpusFile('img/cuts.img'));
    expect(readIfp(bytes).diagnostics).toMatchObject([
      { severity: 'WARNING', message: expect.stringMatching(/984.*1064/) },
    ]);
  });
});
