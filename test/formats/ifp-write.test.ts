import fc from 'fast-check';
import { describe, expect, it } from '@jest/globals';
import { writeIfp } from '../../src/formats.js';
import { renameIfpAnimation, renameIfpPackage, retimeIfp } from '../../src/formats/ifp/edit.js';
import { readIfp } from '../../src/formats/ifp/read.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { buildIfp, type BuiltIfp, type BuiltKey, simpleAnimation } from '../support/ifp-builder.js';

const refusal = (code: string) => expect.objectContaining({ code });
const name = fc.stringMatching(/^[\w -]{1,15}$/);

/** Packages whose numbers every key type holds exactly. */
function packages(format: BuiltIfp['format']) {
  const numbers = (length: number, steps: number) =>
    fc.array(
      fc.integer({ min: -4096, max: 4096 }).map((value) => value / steps),
      { minLength: length, maxLength: length },
    );
  const rotation = numbers(4, 4096);
  const position = numbers(3, 1024);
  const shapes: fc.Arbitrary<Omit<BuiltKey, 'seconds'>>[] = [
    fc.record({ rotation }),
    fc.record({ rotation, position }),
  ];
  if (format === 'ANPK') shapes.push(fc.record({ rotation, position, scale: position }));
  const keys = fc
    .oneof(...shapes.map((shape) => fc.array(shape, { maxLength: 4 })))
    .map((list) => list.map((key, index) => ({ ...key, seconds: index / 4 })));
  const track = fc.record({ bone: name, boneId: fc.option(fc.nat(5000), { nil: undefined }), keys });
  const animation = fc.record({ name, tracks: fc.array(track, { maxLength: 3 }) });
  return fc.record({
    format: fc.constant(format),
    name,
    animations: fc.array(animation, { minLength: 1, maxLength: 3 }),
  });
}

function mappingTracks(ifp: BuiltIfp, change) {
  return {
    ...ifp,
    animations: ifp.animations.map(({ name, tracks }) => ({ name, tracks: tracks.map(change) })),
  };
}

function draftOf(ifp: BuiltIfp) {
  const vector = (values?: number[]) => (values ? { x: values[0], y: values[1], z: values[2] } : null);
  const draft = mappingTracks(ifp, ({ bone, boneId = null, keys }) => ({
    bone,
    boneId,
    keys: keys.map(({ seconds, rotation = [0, 0, 0, 1], position, scale }) => ({
      timeMs: seconds * 1000,
      rotation: { ...vector(rotation), w: rotation[3] },
      position: vector(position),
      scale: vector(scale),
    })),
  }));
  return draft as unknown as Parameters<typeof writeIfp>[0];
}

/** As found in archives: a wrong outer size, and stale bytes after the end. */
function untidy(ifp: BuiltIfp) {
  const bytes = Buffer.concat([buildIfp(ifp), Buffer.from('stale')]);
  bytes.writeUInt32LE(1, 4);
  return bytes;
}

describe.each(['ANPK', 'ANP2', 'ANP3'] as const)('%s, against a builder written separately', (format) => {
  it('writes the same bytes', () => {
    fc.assert(
      fc.property(packages(format), (ifp) => void expect(writeIfp(draftOf(ifp))).toEqual(buildIfp(ifp))),
    );
  });

  it('renames the package', () => {
    fc.assert(
      fc.property(packages(format), name, (ifp, name) => {
        expect(renameIfpPackage(untidy(ifp), name)).toEqual(buildIfp({ ...ifp, name }));
      }),
    );
  });

  it('renames an animation', () => {
    fc.assert(
      fc.property(packages(format), fc.nat(), name, (ifp, pick, name) => {
        const index = pick % ifp.animations.length;
        const animations = ifp.animations.with(index, { ...ifp.animations[index], name });
        expect(renameIfpAnimation(untidy(ifp), index, name)).toEqual(buildIfp({ ...ifp, animations }));
      }),
    );
  });

  it('retimes a copy', () => {
    fc.assert(
      fc.property(packages(format), fc.constantFrom(0.5, 1, 1.25, 3), (ifp, factor) => {
        const slowed = mappingTracks(ifp, (track) => ({
          ...track,
          keys: track.keys.map((key) => ({ ...key, seconds: key.seconds * factor })),
        }));
        const bytes = untidy(ifp);
        expect(retimeIfp(bytes, factor)).toEqual(buildIfp(slowed));
        expect(bytes).toEqual(untidy(ifp));
      }),
    );
  });
});

describe('refusals', () => {
  const anp3 = (seconds: number, distance = 1): BuiltIfp => ({
    format: 'ANP3',
    name: 'p',
    animations: [simpleAnimation('a', seconds, distance)],
  });

  it('stops 16-bit times at 32,767 sixtieths of a second', () => {
    expect(readIfp(retimeIfp(buildIfp(anp3(1)), 32_767 / 60)).animations[0].durationMs).toBe(546_117);
    expect(() => retimeIfp(buildIfp(anp3(1)), 32_768 / 60)).toThrow(refusal('IFP_TIME_OVERFLOW'));
  });

  it('lets equal times stay equal, but not distinct ones become so', () => {
    expect(retimeIfp(buildIfp(anp3(0)), 0.1)).toEqual(buildIfp(anp3(0)));
    expect(() => retimeIfp(buildIfp(anp3(2 / 60)), 0.1)).toThrow(refusal('IFP_KEYS_COLLAPSE'));
  });

  it.each([0, -1, NaN, Infinity])('refuses the factor %d', (factor) => {
    expect(() => retimeIfp(buildIfp(anp3(1)), factor)).toThrow(refusal('INVALID_FACTOR'));
  });

  it('refuses names that do not fit, and an animation that is not there', () => {
    const bytes = buildIfp(anp3(1));
    expect(() => renameIfpPackage(bytes, 'x'.repeat(16))).toThrow(refusal('NAME_TOO_LONG'));
    expect(() => renameIfpAnimation(bytes, 0, 'x'.repeat(24))).toThrow(refusal('NAME_TOO_LONG'));
    expect(() => renameIfpAnimation(bytes, 1, 'b')).toThrow(refusal('NO_SUCH_ANIMATION'));
  });

  it.each([
    ['a distance of 32', anp3(1, 32)],
    ['a time of 547 seconds', anp3(547)],
    ['a time that goes back', anp3(-1)],
  ])('does not write %s into ANP3', (_, ifp) => {
    expect(() => writeIfp(draftOf(ifp))).toThrow(refusal('IFP_KEY_UNSTORABLE'));
  });
});

describeCorpus('a stock package', () => {
  it('comes back the same from being slowed down and sped up', () => {
    const bytes = corpusFile('ifp/counxref.ifp');
    expect(retimeIfp(retimeIfp(bytes, 2), 0.5)).toEqual(bytes.subarray(0, bytes.readUInt32LE(4) + 8));
  });
});
