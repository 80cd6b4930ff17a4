import { expect, test } from '@jest/globals';
import { summarizeSet } from '../../src/animation/summary.js';
import { readX } from '../../src/formats.js';
import type { XSet } from '../../src/formats/x/document.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';

function figuresOf(set: XSet) {
  const blocks = set.animations.flatMap((animation) => animation.blocks);
  const lengths = blocks.map(({ times }) => times.length);
  const { keyCount, ...times } = summarizeSet(set);
  return {
    name: set.name ?? '',
    animations: set.animations.length,
    keyBlocks: blocks.length,
    keyTypes: [...new Set(blocks.map(({ keyType }) => keyType))].sort(),
    keys: keyCount,
    minKeysPerBlock: lengths.length > 0 ? Math.min(...lengths) : null,
    maxKeysPerBlock: lengths.length > 0 ? Math.max(...lengths) : null,
    ...times,
  };
}

describeCorpus('real .x files', () => {
  test('each has the figures that another parser counted, and no warning', () => {
    const { files } = JSON.parse(corpusFile('x/expected.json').toString());
    expect(Object.keys(files).length).toBeGreaterThan(0);
    for (const name of Object.keys(files)) {
      const { mszip, ...raw } = files[name].raw;
      const { declaredRates, frames, sets, body, diagnostics } = readX(corpusFile(`x/${name}`));
      const figures = { animTicksPerSecond: declaredRates, frames: frames.length, sets: sets.map(figuresOf) };
      expect({ name, ...figures, diagnostics }).toEqual({ name, ...raw, diagnostics: [] });
      expect(body.length).toBe(mszip?.bodyBytes ?? files[name].bytes - 16);
    }
  });
});
