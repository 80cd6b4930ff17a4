import { STORIES_GAMES } from '../core/game.js';
import { isKeptWhole } from './archive.js';
import type { ScenePartKind } from './kind.js';
import { ANIMATION_LIMIT } from './size-limits.js';

/** One that lacks the supposed mark is still carried, so these go by their extension. */
function storiesPart(role: 'cam' | 'anim'): ScenePartKind {
  return {
    use: 'scene',
    role,
    games: STORIES_GAMES,
    tellsGameOfFolder: true,
    extensions: [`.${role}`],
    limit: ANIMATION_LIMIT,
    recognises: ({ extension }) => extension === `.${role}`,
    isTakenFrom: isKeptWhole,
  };
}

export const storiesCamera = storiesPart('cam');
export const storiesAnimation = storiesPart('anim');
