import { describe, expect, test } from '@jest/globals';
import { readX } from '../../src/formats.js';
import { splitSets } from '../../src/split.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { assimpAnimations, testWithAssimp } from '../support/x-assimp.js';
import { clipError } from '../support/x-pose.js';
import { refusalOf } from '../support/x-refusal.js';

const clipsOf = (ranges: Record<string, number[]>) =>
  Object.entries(ranges).map(([name, [from, to]]) => ({ name, from, to }));
const published = (file: string) =>
  JSON.parse(corpusFile('x/expected.json').toString()).files[file].publishedClips.clips;

describeCorpus('clips of real models', () => {
  describe.each<[string, number, Record<string, number[]> | null]>([
    ['character.x', 9, null],
    ['mobs_oerkki.x', 8, null],
    ['BCN_Epileptic.X', 57, { onKeys: [3200, 6400], between: [1234, 9999], whole: [0, 15840] }],
    ['tiny.x', 47, { mirrored: [40, 1000], onKeys: [800, 4960], narrow: [2001, 2003] }],
    ['bat.x', 45, { onKeys: [0, 1600], between: [1700, 4750] }],
  ])('%s', (file, channels, ranges) => {
    const split = () => {
      const clips = clipsOf(ranges ?? published(file));
      return { ...splitSets(corpusFile(`x/${file}`), { allSets: true, unit: 'TICK', clips }), clips };
    };

    test('hold the pose of the source at both ends and every key time', () => {
      const { bytes, clips, diagnostics } = split();
      const [before, after] = [readX(corpusFile(`x/${file}`)), readX(bytes)];
      expect([...diagnostics, ...after.diagnostics]).toEqual([]);
      for (const [index, { from, to }] of clips.entries()) {
        expect(clipError(before.sets, after.sets[index], from, to)).toBeLessThan(1e-5);
      }
      const model = before.body.subarray(0, before.sets[0].span.start);
      expect(Buffer.compare(after.body.subarray(0, model.length), model)).toBe(0);
    });

    testWithAssimp('load in assimp', () => {
      const { bytes, clips } = split();
      expect(assimpAnimations(bytes)).toMatchObject(
        clips.map(({ name, from, to }) => ({ name, duration: to - from, channels })),
      );
    });
  });

  test('the published ranges of mese_dragon.x overrun by a tick', () => {
    const clips = clipsOf(published('mese_dragon.x'));
    const refusal = refusalOf(() => splitSets(corpusFile('x/mese_dragon.x'), { unit: 'TICK', clips }));
    expect(refusal).toMatchObject({
      field: ['clips', '5', 'to'],
      message: expect.stringContaining('0 to 369'),
    });
  });
});
