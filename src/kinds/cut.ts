import { CLASSIC_GAMES, GAMES, gamesWhere, STORIES_GAMES } from '../core/game.js';
import { type Format, opensAsCut } from '../formats/detect.js';
import { hasCutHeader } from '../formats/stories/header.js';
import { isKeptWhole } from './archive.js';
import type { Sample, ScenePartKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

/** Under another name it must open as a `.cut` does, since a readme may quote one. */
function isCut(wanted: Format, { name, head, format }: Sample): boolean {
  return format === wanted && (/\.cut(\.txt)?$/.test(name) || opensAsCut(head));
}

const cut = {
  use: 'scene',
  role: 'cut',
  extensions: ['.cut'],
  limit: TEXT_LIMIT,
  expected:
    'It has neither the sections of a San Andreas .cut (info, model, text) nor the tags of a GTA IV one.',
  isText: (bytes: Uint8Array) => !hasCutHeader(bytes),
} satisfies Partial<ScenePartKind>;

export const classicCut: ScenePartKind = {
  ...cut,
  games: CLASSIC_GAMES.filter((game) => GAMES[game].cut),
  recognises: (sample) => isCut('classic-cut', sample),
  isTakenFrom: isKeptWhole,
};

export const storiesCut: ScenePartKind = {
  ...cut,
  games: STORIES_GAMES,
  tellsGameOfFolder: true,
  recognises: ({ extension, head }) => extension === '.cut' && hasCutHeader(head),
  isTakenFrom: isKeptWhole,
};

export const gta4Cut: ScenePartKind = {
  ...cut,
  games: gamesWhere(({ sceneFormat }) => sceneFormat === 'gta4'),
  recognises: (sample) => isCut('gta4-cut', sample),
  isTakenFrom: ({ version, role }) => version === 3 && role !== 'MODELS',
};
