import { OVERWRITES_MEMORY, type Rule } from './rule.js';

const LONGEST_NAME = 7;

/** A San Andreas scene's name fits the game's 8-byte buffer. */
export const sceneNameTooLong: Rule = {
  code: 'SCENE_NAME_TOO_LONG',
  *check({ game, name }) {
    if (game !== 'SAN_ANDREAS' || name.length <= LONGEST_NAME) return;
    const message = `The scene name "${name}" has ${name.length} characters; the limit is ${LONGEST_NAME}. ${OVERWRITES_MEMORY}`;
    yield { severity: 'ERROR', message, about: name };
  },
};
