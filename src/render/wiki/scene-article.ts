import { type Game, GAMES } from '../../core/game.js';
import { animationNames, type CastEntry, GUESSED_CAST } from '../cast-roles.js';
import { clock } from '../clock.js';
import { inSpokenOrder, type SpokenLine } from '../spoken-line.js';
import { type Article, factsOf, linkTo, paragraphOf, sectionOf, tableOf } from './article.js';
import { creditsOf, labelNoteOf, lengthOf, missionLinkOf, type SceneSummary } from './scene-summary.js';
import { speakerOf, transcriptOf } from './transcript.js';

export interface SceneFacts extends SceneSummary {
  game: Game;
  /** In GTA IV, that of the first section. */
  offset: { x: number; y: number; z: number } | null;
  place?: string | null;
  partCount: number;
  flags: readonly string[];
  cast: readonly CastEntry[];
  lines: readonly SpokenLine[];
}

export function sceneArticle(scene: SceneFacts): Article {
  const { offset } = scene;
  const cast = tableOf(scene.cast, [
    ['Part', ({ part }) => (scene.partCount > 1 ? String(part + 1) : null)],
    ['Model', ({ model }) => linkTo('model', model)],
    ['Character', ({ character }) => linkTo('character', character)],
    ['Vehicle', ({ vehicle }) => linkTo('vehicle', vehicle)],
    ['Animations', (member) => animationNames([member]).join(', ')],
  ]);
  const isGuessed = scene.cast.some(({ inferred }) => inferred);
  const transcript = transcriptOf(inSpokenOrder(scene.lines), [
    ['Time', ({ sceneTimeMs }) => clock(sceneTimeMs, 1)],
    ['Key', ({ key }) => key],
    ['Speaker', speakerOf],
    ['Line', ({ text }) => text],
  ]);

  return [
    { kind: 'heading', level: 2, text: scene.name },
    ...paragraphOf(scene.description),
    factsOf([
      ['Game', GAMES[scene.game].title],
      ['Mission', missionLinkOf(scene)],
      ['Place', scene.place],
      ['Length', lengthOf(scene)],
      ['Parts', scene.partCount > 1 ? String(scene.partCount) : null],
      ['Position', offset && [offset.x, offset.y, offset.z].map((value) => value.toFixed(2)).join(', ')],
      ['Flags', scene.flags.join(', ')],
    ]),
    ...sectionOf('Cast', [
      ...paragraphOf(isGuessed ? `${GUESSED_CAST}.` : null),
      ...cast,
      ...labelNoteOf(scene.cast),
    ]),
    ...sectionOf('Transcript', transcript),
    ...creditsOf([scene]),
  ];
}
