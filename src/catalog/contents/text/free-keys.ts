import { InputError } from '../../../core/input-error.js';
import { hashKey } from '../../../formats/gxt/hash.js';
import { findString } from '../../../formats/gxt/look-up.js';
import type { TextSource } from '../../../scenes/subtitle-text.js';
import { textsHeldBy } from '../../db/sql/assets.js';
import { latestEditsOfKey } from '../../db/sql/history.js';
import { scenesQuoting } from '../../db/sql/indexing.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { layersOf } from '../overlay.js';
import { type StoredText, textSourcesOf } from './game-text.js';

const KEY_LENGTH = 7;
const KEY_SUFFIX = 3;

function stemOf(scene: string): string {
  return scene
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replace(/^(?![A-Z])/, 'K')
    .slice(0, KEY_LENGTH - KEY_SUFFIX);
}

/** Whether some catalog may have made this key for the scene. */
export function looksMadeFor(scene: string, key: string): boolean {
  return new RegExp(`^${stemOf(scene)}[A-Z\\d]{${KEY_SUFFIX}}$`).test(key);
}

/**
 * Gives keys that nothing in a collection uses or has used, since a deleted scene may come back. Each starts as the
 * scene's name does. The rest depends on the collection's, so that two mods seldom choose alike. Those that it gives
 * join `taken`.
 */
export function keyMakerFor(
  db: Db,
  collection: Collection,
  scene: string,
  taken = new Set<string | undefined>(),
): () => string {
  const stem = stemOf(scene);
  let number = hashKey('GTA4', `${collection.name}/${scene}`);
  let texts: TextSource[] | undefined;
  let held: StoredText[] | undefined;
  const isTaken = (key: string): boolean =>
    taken.has(key) ||
    scenesQuoting(db, [key.toLowerCase()], layersOf(collection)).length > 0 ||
    (held ??= textsHeldBy(db, [collection.name])).some(
      ({ assetId }) => latestEditsOfKey(db, key, assetId, Number.MAX_SAFE_INTEGER, 1).length > 0,
    ) ||
    (texts ??= textSourcesOf(db, collection)).some(({ gxt }) => findString(gxt, key).length > 0);
  return () => {
    for (let tries = 0; tries < 36 ** KEY_SUFFIX; tries++) {
      const key = stem + (number++ % 36 ** KEY_SUFFIX).toString(36).toUpperCase().padStart(KEY_SUFFIX, '0');
      if (!isTaken(key)) return (taken.add(key), key);
    }
    throw new InputError(
      'BAD_ROW',
      `There is no free key left that starts with ${stem}. Give the line a key yourself.`,
    );
  };
}
