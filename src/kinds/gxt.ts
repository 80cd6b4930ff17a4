import { gamesWhere } from '../core/game.js';
import { LIMITS } from '../core/limits.js';
import { type Gxt, isHashed } from '../formats/gxt/document.js';
import { checkFont } from '../formats/gxt/font-check.js';
import { withFontMap } from '../formats/gxt/font-map.js';
import { readGxt } from '../formats/gxt/read.js';
import { stemOf } from '../scenes/scene-file.js';
import type { StandaloneKind } from './kind.js';

export const gxtFile: StandaloneKind<Gxt> = {
  use: 'standalone',
  assetKind: 'GXT',
  modFolder: 'text/',
  extensions: ['.gxt'],
  limit: { bytes: LIMITS.gxtBytes, noun: 'a GXT file' },
  recognises: ({ format }) => format === 'gxt',
  expected: 'It does not start with TABL or TKEY, as a GXT does.',
  mattersInGame: (path) => /(^|\/)text\/[^/]+$/i.test(path),
  identify: (_, name) => ({ name, assetName: stemOf(name), slot: `${stemOf(name)}.gxt` }),
  tellsGameOfFolder: true,
  gamesOf(load) {
    const { layout, characterSize } = readGxt(load());
    // The hashed layouts differ only in their hash, and San Andreas for phones has wide characters too.
    const mayBeEither = isHashed(layout) && characterSize === 2;
    const alike = gamesWhere(({ text }) => text.layout === layout || (mayBeEither && isHashed(text.layout)));
    return [...new Set([layout, ...alike])];
  },
  read: (bytes, { game, fonts, assetName }) =>
    withFontMap(readGxt(bytes, game ?? undefined), fonts?.[assetName]),
  check: (document, { assetName: language }) => [...document.diagnostics, ...checkFont(document, language)],
  affectsScenes: true,
  textOf: (document, { assetName: language }) => ({ language, gxt: document }),
};
