import { GAMES, type Game } from '../../core/game.js';
import { animationNames, GUESSED_CAST, type CastEntry } from '../cast-roles.js';
import { count } from '../../core/wording.js';
import { tableOf, type Article } from './article.js';
import { lengthOf, type SceneSummary } from './scene-summary.js';

export interface Appearance extends SceneSummary {
  id: string;
  game: Game;
  /** The cast members that have this model. */
  roles: readonly Pick<CastEntry, 'animations' | 'inferred'>[];
}

export function modelArticle(name: string, appearances: readonly Appearance[]): Article {
  return [
    { kind: 'heading', level: 2, text: name },
    { kind: 'paragraph', text: `Appears in ${count(appearances.length, 'cutscene')}.` },
    ...tableOf(appearances, [
      ['Scene', ({ id }) => id],
      ['Game', ({ game }) => GAMES[game].title],
      ['Mission', ({ mission }) => mission],
      ['Length', lengthOf],
      ['Animations', ({ roles }) => animationNames(roles).join(', ')],
      ['Note', ({ roles }) => (roles.some(({ inferred }) => inferred) ? GUESSED_CAST : null)],
    ]),
  ];
}
