// How the changed subtitles of III and Vice City reach the game.
import { InputError } from '../../core/input-error.js';
import { changesScript } from '../../scenes/scene-file.js';
import { openScene } from '../../scenes/scene.js';
import { patchScript } from '../../scenes/script-lines/write.js';
import { bytesOf, ownFileOf, type StoredFile, withBytesLoaded } from '../contents/assets.js';
import { type Collection, gameCollectionOf, requireGame } from '../contents/collections.js';
import { playedFilesOf } from '../contents/laid-over.js';
import { mainScriptOf } from '../contents/scripts.js';
import type { Db } from '../db/store.js';
import type { ModContents } from './contents.js';

/** The mod's own `main.scm`, or else its game's, with the scenes' changes in it. Undefined if the mod has none. */
export function patchedScriptOf(
  db: Db,
  collection: Collection,
  { scenes }: ModContents,
): StoredFile | undefined {
  if (!scenes.some(({ files }) => files.some(changesScript))) return undefined;
  const script = mainScriptOf(db, collection);
  if (!script)
    throw new InputError(
      'FILE_MISSING',
      `The mod changes subtitles, which are in the game's data/main.scm. Import the game's folder into "${gameCollectionOf(collection)}" first.`,
    );
  const played = [...playedFilesOf(db, collection).values()];
  const changed = played.filter(changesScript).map(({ assetName }) => {
    const files = played.filter((file) => file.assetName === assetName);
    return openScene(assetName, requireGame(collection), withBytesLoaded(db, files));
  });
  const { name, slot } = script.file;
  return ownFileOf({ name, slot, bytes: patchScript(bytesOf(db, script.file), script.document, changed) });
}

/** It takes the place of the mod's own script, if there is one. */
export function withPatchedScript(
  files: ModContents['others'],
  script: StoredFile | undefined,
): ModContents['others'] {
  if (!script) return files;
  const own = files.find(({ file }) => file.slot === script.slot);
  return [
    ...files.filter((file) => file !== own),
    { path: own?.path ?? `data/${script.slot}`, file: script },
  ];
}
