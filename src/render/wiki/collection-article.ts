import { type Game, GAMES } from '../../core/game.js';
import { count } from '../../core/wording.js';
import { GUESSED_CAST, UNNAMED_LEFT_OUT } from '../cast-roles.js';
import { clock } from '../clock.js';
import {
  type Article,
  linkTo,
  listOf,
  type PageKind,
  type PageLink,
  paragraphOf,
  sectionOf,
  tableOf,
} from './article.js';
import { creditsOf, labelNoteOf, lengthOf, missionLinkOf, type SceneSummary } from './scene-summary.js';

export interface IndexedScene extends SceneSummary {
  cast: readonly PageLink[];
  inferred: boolean;
}

interface Named {
  name: string;
  isModelLabelled: boolean;
}

function namesOf(kind: PageKind, named: readonly Named[]): Article {
  const links = listOf(named.map(({ name }) => ({ kind, name })));
  return paragraphOf(links && [links, `. ${UNNAMED_LEFT_OUT}`]);
}

export function collectionArticle(
  name: string,
  game: Game,
  scenes: readonly IndexedScene[],
  { characters = [], vehicles = [] }: Partial<Record<'characters' | 'vehicles', readonly Named[]>> = {},
): Article {
  return [
    { kind: 'heading', level: 2, text: `${GAMES[game].title} cutscenes (${name})` },
    { kind: 'paragraph', text: `${count(scenes.length, 'cutscene')}.` },
    ...tableOf(scenes, [
      ['Scene', (scene) => linkTo('scene', scene.name)],
      ['Mission', missionLinkOf],
      ['Description', ({ description }) => description],
      ['Length', lengthOf],
      ['Cast', ({ cast }) => listOf(cast)],
      ['Note', ({ inferred }) => (inferred ? GUESSED_CAST : null)],
    ]),
    ...sectionOf('Characters', namesOf('character', characters)),
    ...sectionOf('Vehicles', namesOf('vehicle', vehicles)),
    ...labelNoteOf([...characters, ...vehicles]),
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
