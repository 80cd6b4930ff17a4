import { type Game, GAMES } from '../../core/game.js';
import { count } from '../../core/wording.js';
import { GUESSED_CAST } from '../cast-roles.js';
import { clock } from '../clock.js';
import { type Article, linksTo, linkTo, paragraphOf, sectionOf, tableOf } from './article.js';
import { creditsOf, lengthOf, missionLinkOf, type SceneSummary } from './scene-summary.js';

export interface IndexedScene extends SceneSummary {
  models: readonly string[];
  inferred: boolean;
}

export function collectionArticle(
  name: string,
  game: Game,
  scenes: readonly IndexedScene[],
  characters: readonly string[] = [],
): Article {
  return [
    { kind: 'heading', level: 2, text: `${GAMES[game].title} cutscenes (${name})` },
    { kind: 'paragraph', text: `${count(scenes.length, 'cutscene')}.` },
    ...tableOf(scenes, [
      ['Scene', (scene) => linkTo('scene', scene.name)],
      ['Mission', missionLinkOf],
      ['Description', ({ description }) => description],
      ['Length', lengthOf],
      ['Cast', ({ models }) => linksTo('model', models)],
      ['Note', ({ inferred }) => (inferred ? GUESSED_CAST : null)],
    ]),
    ...sectionOf('Characters', paragraphOf(linksTo('character', characters))),
    ...creditsOf(scenes),
  ];
}

export interface IndexedSet {
  file: string;
  name: string | null;
  trackCount: number;
  durationMs: number | null;
}

/** The index of a collection of .x files, which has no scenes. */
export function animationsArticle(name: string, sets: readonly IndexedSet[]): Article {
  return [
    { kind: 'heading', level: 2, text: name },
    { kind: 'paragraph', text: `${count(sets.length, 'animation set')}.` },
    ...tableOf(sets, [
      ['File', ({ file }) => file],
      ['Set', (set) => set.name],
      ['Tracks', ({ trackCount }) => String(trackCount)],
      ['Length', ({ durationMs }) => (durationMs === null ? null : clock(durationMs, 2))],
    ]),
  ];
}
