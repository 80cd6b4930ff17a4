import { fxtDifferences, fxtLinesOf, wordsByKey } from '../formats/fxt/differences.js';
import { CLEO_TABLE, entryOf, gxtOfFxt, loaderOfFxt, readFxt, type Fxt } from '../formats/fxt/read.js';
import { checkFont } from '../formats/gxt/font-check.js';
import { withFontMap } from '../formats/gxt/font-map.js';
import { applyPatches, removeLine } from '../formats/text/patch.js';
import type { Sides } from '../scenes/compare/difference.js';
import { mergeFxt } from '../scenes/merge/merge-fxt.js';
import { identifyByName, type StandaloneKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

export const fxt: StandaloneKind<Fxt> = {
  use: 'standalone',
  assetKind: 'FXT',
  countedAs: 'FXT file',
  extensions: ['.fxt'],
  limit: TEXT_LIMIT,
  recognises: ({ extension }) => extension === '.fxt',
  mattersInGame: (path) => /(^|\/)cleo\/cleo_text\/[^/]+$/i.test(path),
  isText: () => true,
  identify: identifyByName,
  gamesOf: () => ['SAN_ANDREAS', 'VICE_CITY', 'GTA3'],
  read: (bytes, { path = '' }) => readFxt(bytes, loaderOfFxt(path)),
  check(document, { fonts = {} }) {
    // Its words show in every language, but are written for the font of one.
    const maps = Object.keys(fonts).length > 0 ? Object.entries(fonts) : [['american', undefined] as const];
    const faults = maps.map(([language, map]) => checkFont(withFontMap(gxtOfFxt(document), map), language));
    return [...document.diagnostics, ...(faults.find((own) => own.length === 0) ?? faults[0] ?? [])];
  },
  affectsScenes: true,
  textOf: (document) => ({ language: null, gxt: gxtOfFxt(document) }),
  modFolder: 'cleo/cleo_text/',
  compare(before, after) {
    const stored = [before, after].map(wordsByKey);
    return fxtDifferences(before, after).map(({ key, ...sides }) => ({
      record: 'text',
      table: CLEO_TABLE,
      key,
      codes: stored.map((words) => words.get(key) ?? null),
      ...(sides as Sides<string>),
    }));
  },
  merge: mergeFxt,
  entries: {
    of: (bytes) => new Map(fxtDifferences(undefined, bytes).map(({ key, after }) => [key, after ?? ''])),
    without(bytes, keys) {
      const file = fxtLinesOf(bytes);
      const isWanted = (line: string): boolean => keys.includes(entryOf(line)?.key ?? '');
      return applyPatches(
        file,
        file.lines.flatMap(({ text }, at) => (isWanted(text) ? [removeLine(at)] : [])),
      );
    },
  },
};
