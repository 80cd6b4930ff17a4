import { summarizeSet } from '../animation/summary.js';
import { isImage } from '../formats/image/is-image.js';
import { isTextX } from '../formats/x/container.js';
import type { XDocument } from '../formats/x/document.js';
import { textureNamesOf } from '../formats/x/geometry.js';
import { readX, readXWithGeometry } from '../formats/x/read.js';
import { compareXFiles } from '../scenes/compare/compare-x-files.js';
import { zlib } from './codecs.js';
import type { SetSummary } from './file-index.js';
import { documentOf, type StandaloneKind } from './kind.js';
import { ANIMATION_LIMIT } from './size-limits.js';

function summaryOf(set: XDocument['sets'][number]): SetSummary {
  const { keyCount, firstTick, lastTick, distinctTimes } = summarizeSet(set);
  const { name, ticksPerSecond } = set;
  return {
    name,
    keyCount,
    keyTimeCount: distinctTimes,
    firstTick,
    lastTick,
    ticksPerSecond,
    durationMs: ticksPerSecond ? ((lastTick ?? 0) / ticksPerSecond) * 1000 : null,
    tracks: set.animations.map(({ bone, blocks }) => ({
      bone,
      boneId: null,
      kinds: [...new Set(blocks.map((block) => block.kind))],
      keyCount: blocks.reduce((sum, block) => sum + block.times.length, 0),
    })),
  };
}

export const xFile: StandaloneKind<XDocument> = {
  use: 'standalone',
  assetKind: 'X_FILE',
  modFolder: '',
  extensions: ['.x'],
  limit: ANIMATION_LIMIT,
  recognises: ({ format }) => format === 'x',
  expected: 'It does not start with "xof ", as a DirectX file does.',
  isText: isTextX,
  identify(path) {
    const name = path.replace(/\p{Cc}/gu, '_');
    const slot = name.toLowerCase().replace(/(\.x)?$/, '.x');
    return { name, slot, assetName: slot };
  },
  read: (bytes) => readX(bytes, zlib),
  check: ({ diagnostics }) => diagnostics,
  index: ({ encoding, frames, sets }) => ({
    animations: {
      format: encoding,
      packageName: null,
      frames: frames.map(({ name, parent }, index) => ({ index, name, parent })),
      sets: sets.map(summaryOf),
    },
  }),
  compare(...sides) {
    const [before, after] = sides.map(
      (bytes) => bytes && documentOf(xFile, bytes, { assetName: '', game: null }),
    );
    return before && after ? compareXFiles(before, after) : [];
  },
  companions: { namedBy: (bytes) => textureNamesOf(readXWithGeometry(bytes, zlib)), accepts: isImage },
  namesakeAdvice: 'To keep two models of one name apart, import the folder that holds both.',
};
