import { promisify } from 'node:util';
import { deflate, inflate, inflateSync, type ZlibOptions } from 'node:zlib';
import { LIMITS } from '../core/limits.js';
import { outlineOf, type WadOutline } from '../formats/wad/outline.js';
import { packOutline, unpackOutline } from '../formats/wad/pack-outline.js';
import { isWad, NOT_A_WAD, readWad, wadStream } from '../formats/wad/read.js';
import { damagedWad } from '../formats/wad/resource.js';
import type { WadSummary } from '../scenes/rules/rule.js';
import { CONDENSED_FROM } from './file-index.js';
import { identifyByName, type StandaloneKind, withKnownDocument } from './kind.js';

export const WAD_FACT = 'clips';

/** `source` is the SHA-256 of the `.wad`, in what the catalog keeps. */
type KeptWad = WadOutline & { source?: string };

/** One buffer of the right size, so that inflating copies nothing. */
const inflating = (size: number): ZlibOptions => ({
  maxOutputLength: Math.max(1, size),
  chunkSize: size + 64,
});

function refuseStream(): never {
  throw damagedWad('its compressed data is cut short, or does not match its header');
}

function outlineOfInflated(inflated: Uint8Array, size: number): WadOutline {
  return inflated.length === size ? outlineOf(readWad(inflated)) : refuseStream();
}

function readWholeWad(bytes: Uint8Array): WadOutline {
  const { stream, size } = wadStream(bytes);
  let inflated: Uint8Array;
  try {
    inflated = inflateSync(stream, inflating(size));
  } catch {
    refuseStream();
  }
  return outlineOfInflated(inflated, size);
}

function readCondensedWad(bytes: Uint8Array): KeptWad {
  return unpackOutline(inflateSync(bytes));
}

export function wadSummaryOf({ clips }: WadOutline): WadSummary {
  return clips.map(({ name, frameCount, lens }) => ({ name, frameCount, isCamera: lens !== null }));
}

export const wadFile: StandaloneKind<KeptWad> = {
  use: 'standalone',
  assetKind: 'WAD',
  modFolder: ':archive/',
  extensions: ['.wad'],
  limit: { bytes: LIMITS.wadBytes, noun: 'a .wad' },
  recognises: ({ extension, head }) => extension === '.wad' && isWad(head),
  expected: NOT_A_WAD,
  isAccessory: true,
  countedAs: '.wad file',
  isTakenFrom: ({ version, role }) => version === 3 && role === 'CUTSCENES',
  identify: identifyByName,
  gamesOf: () => ['GTA4'],
  async condense(bytes, source) {
    const { stream, size } = wadStream(bytes);
    const inflated = await promisify(inflate)(stream, inflating(size)).catch(refuseStream);
    const kept = { ...outlineOfInflated(inflated, size), source };
    return withKnownDocument(await promisify(deflate)(packOutline(kept), { level: 1 }), kept);
  },
  read: (bytes) => (isWad(bytes) ? readWholeWad(bytes) : readCondensedWad(bytes)),
  check: ({ diagnostics }) => diagnostics,
  index: (wad) => ({
    facts: [
      { type: WAD_FACT, key: '', value: wadSummaryOf(wad) },
      { type: CONDENSED_FROM, key: wad.source ?? '' },
    ],
  }),
  affectsScenes: true,
};
