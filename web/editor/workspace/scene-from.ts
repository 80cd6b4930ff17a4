import { stringToUint8Array } from 'uint8array-extras';
import { openScene, type Scene, withScript } from '../../../src/scenes/scene.js';
import { scriptOfWaits } from '../../../src/scenes/script.js';
import type { StoredScene } from './documents.js';

/** Only the text files and the script's waits, which is all that drawing and most edits need. */
export function sceneFrom(stored: StoredScene): Scene {
  const { name, game, files } = stored;
  const texts = files.flatMap(({ name: own, text }) => {
    const role = /\.(dat|lines)(\.txt)?$/i.exec(own)?.[1]?.toLowerCase() ?? 'cut';
    return text === null ? [] : [{ name: own, slot: `${name}.${role}`, bytes: stringToUint8Array(text) }];
  });
  const waits = ('scriptWaits' in stored ? stored.scriptWaits : null)?.map(({ steps, ...wait }) => ({
    ...wait,
    steps: steps.map(({ key, durationMs, longestMs }) =>
      key && durationMs !== null
        ? { key, durationMs, longestMs: longestMs ?? 0 }
        : { clears: key ?? (true as const) },
    ),
  }));
  return withScript(openScene(name, game, texts), waits && scriptOfWaits(waits));
}
