import { GAMES } from '../../core/game.js';
import { OVERWRITES_MEMORY, type Rule } from './rule.js';

/** A scene's name fits the game's buffer. */
export const sceneNameTooLong: Rule = {
  code: 'SCENE_NAME_TOO_LONG',
  *check({ game, name }) {
    const { longestSceneName = Infinity } = GAMES[game];
    if (name.length <= longestSceneName) return;
    const message = `The scene name "${name}" has ${name.length} characters; the limit is ${longestSceneName}. ${OVERWRITES_MEMORY}`;
    yield { severity: 'ERROR', message, about: name };
  },
};
