import { GAMES, type Game } from '../../core/game.js';
import { animationNames, GUESSED_CAST, type CastEntry } from '../cast-roles.js';
import { clock } from '../clock.js';
import { inSpokenOrder, type SpokenLine } from '../spoken-line.js';
import { sectionOf, tableOf, type Article, type Fact } from './article.js';
import { lengthOf, type SceneSummary } from './scene-summary.js';

export interface SceneFacts extends SceneSummary {
  game: Game;
  /** In GTA IV, that of the first section. */
  offset: { x: number; y: number; z: number } | null;
  partCount: number;
  flags: readonly string[];
  cast: readonly CastEntry[];
  lines: readonly SpokenLine[];
}

export function sceneArticle(scene: SceneFacts): Article {
  const description: Article = scene.description ? [{ kind: 'paragraph', text: scene.description }] : [];
  const cast = tableOf(scene.cast, [
    ['Part', ({ part }) => (scene.partCount > 1 ? String(part + 1) : null)],
    ['Model', ({ model }) => model],
    ['Animations', (member) => animationNames([member]).join(', ')],
  ]);
  if (scene.cast.some(({ inferred }) => inferred))
    cast.unshift({ kind: 'paragraph', text: `${GUESSED_CAST}.` });
  const transcript = tableOf(inSpokenOrder(scene.lines), [
    ['Time', ({ sceneTimeMs }) => clock(sceneTimeMs, 1)],
    ['Key', ({ key }) => key],
    ['Line', ({ text }) => text],
  ]);
  return [
    { kind: 'heading', level: 2, text: scene.name },
    ...description,
    { kind: 'facts', facts: factsOf(scene) },
    ...sectionOf('Cast', cast),
    ...sectionOf('Transcript', transcript),
  ];
}

function factsOf(scene: SceneFacts): Fact[] {
  const { offset } = scene;
  const facts: [string, string | null][] = [
    ['Game', GAMES[scene.game].title],
    ['Mission', scene.mission],
    ['Length', lengthOf(scene)],
    ['Parts', scene.partCount > 1 ? String(scene.partCount) : null],
    ['Position', offset && [offset.x, offset.y, offset.z].map((value) => value.toFixed(2)).join(', ')],
    ['Flags', scene.flags.join(', ')],
  ];
  return facts.filter((fact): fact is Fact => Boolean(fact[1]));
}
