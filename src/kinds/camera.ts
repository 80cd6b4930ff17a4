import { CLASSIC_GAMES } from '../core/game.js';
import { isKeptWhole } from './archive.js';
import type { ScenePartKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

export const camera: ScenePartKind = {
  use: 'scene',
  role: 'dat',
  games: CLASSIC_GAMES,
  extensions: ['.dat'],
  sharesExtension: true,
  limit: TEXT_LIMIT,
  recognises: ({ format }) => format === 'camera',
  expected: 'It is not a cutscene camera, which starts with a number of keys and then rows of four numbers.',
  isTakenFrom: isKeptWhole,
  isText: () => true,
};
