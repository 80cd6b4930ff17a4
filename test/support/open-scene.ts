import { checkScene } from '../../src/scenes/check.js';
import { applyEdits } from '../../src/scenes/edits/index.js';
import { gameLimits } from '../../src/scenes/game-limits.js';
import { fileOf, openScene } from '../../src/scenes/scene.js';
import { bytesOf, lineChanges } from './scene-text.js';

/** A scene from contents by extension. The default name has an audio track, so it draws no warning. */
export function sceneOf(game, contents, name = 'intro1a') {
  const files = Object.entries(contents).map(([role, content]) => {
    const slot = `${name}.${role}`;
    return { name: slot, slot, bytes: bytesOf(content) };
  });
  return openScene(name, game, files);
}

export const diagnosticsOf = (scene, context = {}) =>
  checkScene(scene, { limits: gameLimits(scene.game), ...context });
export const textOf = (scene, role = 'cut') => Buffer.from(fileOf(scene, role).bytes).toString('latin1');
export const edited = (scene, ...edits) => applyEdits(scene, edits);

/** The lines that edits take out of one file, and those that they put in. */
export const changesOf = (scene, edit, role = 'cut') =>
  lineChanges(textOf(scene, role), textOf(applyEdits(scene, [edit].flat()), role));

/** What a reader noticed, as "line severity code". */
export const problemsOf = ({ problems }) =>
  problems.map(({ at, severity, code }) => `${at + 1} ${severity} ${code}`);

export function refusalOf(work) {
  try {
    work();
  } catch ({ name, code, message, place }) {
    return { name, code, message, field: place?.field?.join('.') };
  }
  throw new Error('Nothing was refused.');
}
