import { GAMES } from '../../core/game.js';
import { partialListNote } from '../cast-roles.js';
import { clock } from '../clock.js';
import { inSpokenOrder } from '../spoken-line.js';
import { type Article, factsOf, linksTo, linkTo, paragraphOf, sectionOf, tableOf } from './article.js';
import type { SceneFacts } from './scene-article.js';
import { creditsOf, labelNoteOf, lengthOf, missionLinkOf, type SceneSummary } from './scene-summary.js';
import { speakerOf, transcriptOf } from './transcript.js';

/** `scenes` come in the order of the script. */
export function missionArticle(title: string, scenes: readonly SceneFacts[]): Article {
  const cast = scenes.flatMap((scene) => scene.cast);
  const lines = scenes.flatMap(({ name, lines }) =>
    inSpokenOrder(lines).map((line) => ({ ...line, scene: name })),
  );
  const names = [...cast.map(({ character }) => character), ...lines.map(({ speaker }) => speaker)];
  return [
    { kind: 'heading', level: 2, text: title },
    factsOf([
      ['Game', scenes[0] && GAMES[scenes[0].game].title],
      ['Cutscenes', String(scenes.length)],
      [
        'Characters',
        linksTo(
          'character',
          names.flatMap((name) => name ?? []),
        ),
      ],
      [
        'Vehicles',
        linksTo(
          'vehicle',
          cast.flatMap(({ vehicle }) => vehicle ?? []),
        ),
      ],
    ]),
    ...labelNoteOf(cast),
    ...sectionOf(
      'Cutscenes',
      tableOf(scenes, [
        ['Scene', ({ name }) => linkTo('scene', name)],
        ['Place', ({ place }) => place],
        ['Length', lengthOf],
        ['Description', ({ description }) => description],
      ]),
    ),
    ...sectionOf(
      'Transcript',
      transcriptOf(lines, [
        ['Scene', ({ scene }) => linkTo('scene', scene)],
        ['Time', ({ sceneTimeMs }) => clock(sceneTimeMs, 1)],
        ['Speaker', speakerOf],
        ['Line', ({ text, key }) => text ?? key],
      ]),
    ),
    ...creditsOf(scenes),
  ];
}

export interface CharacterFacts {
  name: string;
  description: string | null;
  isModelLabelled: boolean;
  models: readonly string[];
  /** Of the collection's scenes. */
  unknownCastCount: number;
}

type Appearance = SceneSummary & Pick<SceneFacts, 'game' | 'place' | 'lines'>;

/** A vehicle's is the same, with no lines. */
export function characterArticle(character: CharacterFacts, scenes: readonly Appearance[]): Article {
  const lines = scenes.flatMap((scene) =>
    inSpokenOrder(scene.lines).flatMap((line) =>
      line.speaker?.toLowerCase() === character.name.toLowerCase() ? [{ ...line, scene: scene.name }] : [],
    ),
  );
  return [
    { kind: 'heading', level: 2, text: character.name },
    ...paragraphOf(character.description),
    factsOf([
      ['Game', scenes[0] && GAMES[scenes[0].game].title],
      ['Models', linksTo('model', character.models)],
      ['Cutscenes', String(scenes.length)],
    ]),
    ...labelNoteOf([character]),
    ...sectionOf('Appearances', [
      ...tableOf(scenes, [
        ['Scene', ({ name }) => linkTo('scene', name)],
        ['Mission', missionLinkOf],
        ['Place', ({ place }) => place],
        ['Length', lengthOf],
      ]),
      ...paragraphOf(partialListNote(character.unknownCastCount)),
    ]),
    ...sectionOf(
      'Lines',
      tableOf(lines, [
        ['Scene', ({ scene }) => linkTo('scene', scene)],
        ['Time', ({ sceneTimeMs }) => clock(sceneTimeMs, 1)],
        ['Line', ({ text, key }) => text ?? key],
      ]),
    ),
  ];
}
