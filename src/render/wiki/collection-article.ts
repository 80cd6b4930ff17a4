import { GAMES, type Game } from '../../formats/game.js';
import { count } from '../count.js';
import { tableOf, type Article } from './article.js';
import { lengthOf, type SceneSummary } from './scene-summary.js';

export interface IndexedScene extends SceneSummary {
  models: readonly string[];
}

export function collectionArticle(name: string, game: Game | null, scenes: readonly IndexedScene[]): Article {
  return [
    { kind: 'heading', level: 2, text: game ? `${GAMES[game].title} cutscenes (${name})` : name },
    { kind: 'paragraph', text: `${count(scenes.length, 'cutscene')}.` },
    ...tableOf(scenes, [
      ['Scene', (scene) => scene.name],
      ['Mission', ({ mission }) => mission],
      ['Description', ({ description }) => description],
      ['Length', lengthOf],
      ['Cast', ({ models }) => [...new Set(models)].join(', ')],
    ]),
  ];
}
