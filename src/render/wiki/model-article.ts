import { type Game, GAMES } from '../../core/game.js';
import { count } from '../../core/wording.js';
import { animationNames, type CastEntry, GUESSED_CAST, partialListNote } from '../cast-roles.js';
import { type Article, linksTo, linkTo, paragraphOf, tableOf } from './article.js';
import { labelNoteOf, lengthOf, missionLinkOf, type SceneSummary } from './scene-summary.js';

export interface Appearance extends SceneSummary {
  id: string;
  game: Game;
  /** The cast members that have this model. */
  roles: readonly Pick<CastEntry, 'animations' | 'inferred'>[];
}

export interface ModelFacts {
  /** A game's scene counts once, however many mods hold it. */
  sceneCount: number;
  roles: readonly Pick<CastEntry, 'character' | 'vehicle' | 'description' | 'isModelLabelled'>[];
  /** Of the collection's scenes, where the article is about one collection. */
  unknownCastCount?: number;
}

export function modelArticle(
  name: string,
  appearances: readonly Appearance[],
  { sceneCount, roles, unknownCastCount = 0 }: ModelFacts = { sceneCount: appearances.length, roles: [] },
): Article {
  const characters = linksTo(
    'character',
    roles.flatMap(({ character }) => character ?? []),
  );
  const vehicles = linksTo(
    'vehicle',
    roles.flatMap(({ vehicle }) => vehicle ?? []),
  );
  return [
    { kind: 'heading', level: 2, text: name },
    ...paragraphOf(characters && ['Plays ', characters, '.']),
    ...paragraphOf(vehicles && ['Is the vehicle ', vehicles, '.']),
    ...roles.flatMap(({ description }) => paragraphOf(description)),
    ...labelNoteOf(roles),
    { kind: 'paragraph', text: `Appears in ${count(sceneCount, 'cutscene')}.` },
    ...tableOf(appearances, [
      ['Scene', (scene) => linkTo('scene', scene.name, scene.id)],
      ['Game', ({ game }) => GAMES[game].title],
      ['Mission', missionLinkOf],
      ['Length', lengthOf],
      ['Animations', ({ roles }) => animationNames(roles).join(', ')],
      ['Note', ({ roles }) => (roles.some(({ inferred }) => inferred) ? GUESSED_CAST : null)],
    ]),
    ...paragraphOf(partialListNote(unknownCastCount)),
  ];
}
