import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { type SplitOptions } from '../../src/animation/split.js';
import { readX } from '../../src/formats.js';
import { splitIntoFiles, splitSets } from '../../src/split.js';
import { anyForm, anyModel } from '../support/x-arbitraries.js';
import { assimpAnimations, testWithAssimp } from '../support/x-assimp.js';
import { block, ELEVEN_CLIPS, hipModel, longModel, textX, writeX, X_FORMS } from '../support/x-model.js';
import { clipError, keysOf, poseError, ticksWithin } from '../support/x-pose.js';

const byTick = (from: number, to: number): SplitOptions => ({
  unit: 'TICK',
  clips: [{ name: 'cut', from, to }],
});
const namesIn = (bytes: Buffer) => readX(bytes).sets.map(({ name }) => name);
const KEYS = 'AnimationKey{2;2;0;3;0,0,0;;,10;3;10,-0,1e-7;;;}';

describe.each(X_FORMS)('29 bones of 725 keys, as $encoding $floatBits', (form) => {
  const source = writeX(longModel(), form);
  const { bytes, clips } = splitSets(source, { unit: 'KEY', clips: ELEVEN_CLIPS });

  test('become eleven clips in the same encoding', () => {
    expect(clips.slice(0, 2)).toEqual([
      {
        name: 'stand',
        fromTick: 0,
        toTick: 9920,
        lastTick: 9920,
        keyTimeCount: 63,
        keyCount: 29 * 63,
        synthesizedKeys: 0,
      },
      {
        name: 'walk',
        fromTick: 10240,
        toTick: 16800,
        lastTick: 6560,
        keyTimeCount: 42,
        keyCount: 29 * 42,
        synthesizedKeys: 0,
      },
    ]);
    expect(Buffer.from(bytes).toString('latin1', 0, 16)).toBe(source.toString('latin1', 0, 16));

    const { sets } = readX(bytes);
    expect(sets.map(({ name }) => name)).toEqual(ELEVEN_CLIPS.map(({ name }) => name));
    for (const [index, { from, to }] of ELEVEN_CLIPS.entries()) {
      const expected = Array.from({ length: to - from + 1 }, (_, key) => `${key * 160}:${from + key}`).join();
      const found = sets[index].animations.map(({ blocks }) =>
        keysOf(blocks[0])
          .map(([time, values]) => `${time}:${values[12]}`)
          .join(),
      );
      expect(found).toEqual(Array(29).fill(expected));
    }
  });

  testWithAssimp('load in assimp', () => {
    expect(assimpAnimations(bytes)).toEqual(
      ELEVEN_CLIPS.map(({ name, from, to }) => ({
        name,
        duration: (to - from) * 160,
        ticksPerSecond: 4800,
        channels: 29,
      })),
    );
  });
});

describe('any model', () => {
  const anyCut = fc.tuple(anyModel, anyForm, fc.nat(), fc.nat()).map(([model, form, ...ends]) => {
    const bytes = writeX(model, form);
    const last = Math.max(
      ...model.sets[0].animations.flatMap(({ blocks }) =>
        blocks.flatMap(({ keys }) => keys.map(({ time }) => time)),
      ),
    );
    const [from, to] = ends.map((end) => end % (last + 1)).sort((a, b) => a - b);
    return { bytes, from, to };
  });

  test('keeps its pose in a clip, and its bytes around it', () => {
    fc.assert(
      fc.property(anyCut, ({ bytes, from, to }) => {
        const result = splitSets(bytes, { ...byTick(from, to), setIndex: 0 });
        const [before, after] = [readX(bytes), readX(result.bytes)];
        expect(clipError([before.sets[0]], after.sets[0], from, to)).toBeLessThan(1e-5);
        expect([...result.diagnostics, ...after.diagnostics]).toEqual([]);

        const blocks = after.sets[0].animations.flatMap((animation) => animation.blocks);
        expect(blocks.map(({ times }) => [times[0], times.at(-1)])).toEqual(blocks.map(() => [0, to - from]));
        expect(result.clips[0].keyCount).toBe(blocks.flatMap(keysOf).length);
        const [kept, written] = [before, after].map(({ body, sets: [{ span }] }) => [
          Buffer.from(body).toString('latin1', 0, span.start),
          Buffer.from(body).toString('latin1', span.end),
        ]);
        expect(written).toEqual(kept);
      }),
    );
  });

  test('keeps its bones in step when its key times are evenly spaced', () => {
    fc.assert(
      fc.property(anyCut, fc.integer({ min: 1, max: 200 }), ({ bytes, from, to }, stepTicks) => {
        const result = splitSets(bytes, { ...byTick(from, to), allSets: true, stepTicks });
        const { sets } = readX(bytes);
        const ticks = ticksWithin(sets, from, to).map((tick, step): [number, number] => [
          tick,
          step * stepTicks,
        ]);
        expect(poseError(sets, readX(result.bytes).sets[0], ticks)).toBeLessThan(1e-5);
        expect(result.clips[0].lastTick).toBe((ticks.length - 1) * stepTicks);
      }),
    );
  });
});

test('text is written strictly, in the line endings of the source, and all else is copied', () => {
  const around = (sets: string) =>
    textX(`Frame Hip{}\r\n${sets}\r\n# r\xe9st`).toString('latin1').replace('\n', '\r\n');
  const options = 'AnimationOptions o{<00000000-0000-0000-0000-000000000001>1;0;}';
  const source = around(`AnimationSet All{Animation a{${KEYS}${options}{Hip}}} // End of All`);
  const { bytes } = splitSets(Buffer.from(source, 'latin1'), byTick(5, 10));
  const clip = [
    'AnimationSet cut {',
    ' Animation {',
    '  {Hip}',
    '  AnimationOptions {1;0;}',
    '  AnimationKey {',
    '   2;',
    '   2;',
    '   0;3;5.000000,0.000000,0.00000005;;,',
    '   5;3;10.000000,-0.000000,0.0000001;;;',
    '  }',
    ' }',
    '}',
  ];
  expect(Buffer.from(bytes).toString('latin1')).toBe(around(clip.join('\r\n')));
});

test('the last key of every block ends in ";;;" and the others in ";;,"', () => {
  const clips = [...ELEVEN_CLIPS, { name: 'still', from: 64, to: 64 }];
  const text = Buffer.from(
    splitSets(writeX(longModel({ boneCount: 2 })), { unit: 'KEY', clips }).bytes,
  ).toString();
  const endings = text.match(/AnimationKey \{[^}]*/g)?.map((keys) => keys.match(/;;\S*/g)?.join(' '));
  expect(endings).toEqual(clips.flatMap(({ from, to }) => Array(2).fill(`${';;, '.repeat(to - from)};;;`)));
});

test('key positions count the times of the whole set, not of each block', () => {
  const at = (...times: number[]) =>
    block(2, ...times.map((time): [number, number[]] => [time, [time, 0, 0]]));
  const bytes = writeX(hipModel(at(1, 100), at(1, 10, 30, 100), at(20)));
  expect(splitSets(bytes, { unit: 'KEY', clips: [{ name: 'cut', from: 2, to: 4 }] }).clips).toEqual([
    { name: 'cut', fromTick: 10, toTick: 30, lastTick: 20, keyTimeCount: 3, keyCount: 7, synthesizedKeys: 4 },
  ]);
});

describe('several sets', () => {
  const set = (name: string, bone: string) => `AnimationSet ${name}{Animation{{${bone}}${KEYS}}}`;
  const source = textX(`${set('Body', 'Hip')}${set('Prop', 'Hat')}CompressedAnimationSet Z{}`);
  const clips = [
    { name: 'a', from: 0, to: 4 },
    { name: 'b', from: 4, to: 10 },
  ];
  const request = { unit: 'TICK', clips } as const;

  test('the clips take the place of their source, or follow it', () => {
    expect(namesIn(splitSets(source, { ...request, setIndex: 0 }).bytes)).toEqual(['a', 'b', 'Prop']);
    const kept = splitSets(source, { ...request, setIndex: 0, keepSource: true }).bytes;
    expect(namesIn(kept)).toEqual(['Body', 'a', 'b', 'Prop']);
    expect(Buffer.from(kept).toString()).toContain(set('Body', 'Hip'));
  });

  test('cut together, they make one set a clip', () => {
    const { bytes, diagnostics } = splitSets(source, { ...request, allSets: true });
    const bones = readX(bytes).sets.map(({ name, animations }) => [
      name,
      ...animations.map(({ bone }) => bone),
    ]);
    expect(bones.map(String)).toEqual(['a,Hip,Hat', 'b,Hip,Hat']);
    expect(diagnostics).toEqual([]);
  });

  test('cut together, they warn if they move the same bone', () => {
    const { diagnostics } = splitSets(textX(set('Walk', 'Hip') + set('Run', 'Hip')), {
      ...request,
      allSets: true,
    });
    expect(diagnostics).toMatchObject([{ code: 'X_SHARED_BONE' }]);
  });

  test('a file for each clip holds no other set', () => {
    const files = [...splitIntoFiles(source, { ...request, setIndex: 0 })];
    expect(files.map(({ bytes }) => namesIn(bytes))).toEqual([['a'], ['b']]);
    expect(files[0].bytes.includes('Compressed')).toBe(false);
  });

  test('a clip keeps the rate of its source when it is alone in a file', () => {
    const rated = textX(
      `AnimTicksPerSecond{10;}${set('Body', 'Hip')}AnimTicksPerSecond{20;}${set('Prop', 'Hat')}`,
    );
    const [{ bytes }] = splitIntoFiles(rated, { ...request, setIndex: 0 });
    expect(readX(bytes).sets[0].ticksPerSecond).toBe(10);
  });
});

test.each([false, true])('a Frame inside an Animation is defined once (keepSource: %s)', (keepSource) => {
  const source = textX(`AnimationSet{Animation{Frame Hip{Frame Toe{}}${KEYS}}}`);
  const { frames, sets } = readX(splitSets(source, { ...byTick(0, 5), keepSource }).bytes);
  expect(frames.map(({ name }) => name)).toEqual(['Hip', 'Toe']);
  expect(sets.at(-1)).toMatchObject({ name: 'cut', animations: [{ bone: 'Hip' }] });
});
