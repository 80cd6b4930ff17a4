import { gamesWhere } from '../core/game.js';
import type { ScenePartKind } from './kind.js';
import { TEXT_LIMIT } from './size-limits.js';

/** What a user changed in the subtitles that a script shows. */
export const scriptLines: ScenePartKind = {
  use: 'scene',
  role: 'lines',
  games: gamesWhere(({ cut }) => !cut),
  extensions: ['.lines'],
  limit: TEXT_LIMIT,
  recognises: ({ extension }) => extension === '.lines',
  isText: () => true,
};
