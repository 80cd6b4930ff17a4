import { scriptedAreaOf } from '../../scenes/script.js';
import type { Db } from '../db/store.js';
import type { Collection } from './collections.js';
import { notesOfField } from './look-ups/notes.js';
import { scriptsOf } from './scripts.js';

/** By scene, the areas that people gave, since a `.cut` cannot hold one. */
export function storedAreasOf(db: Db, collection: Collection): Map<string, number> {
  const notes = [...notesOfField(db, collection, 'SCENE_AREA')];
  return new Map(notes.flatMap(([scene, value]) => (value ? [[scene, Number(value)] as const] : [])));
}

/** With those that scripts set for the other scenes. */
export function areasOf(db: Db, collection: Collection): Map<string, number | undefined> {
  const scripted = Array.from(
    scriptsOf(db, collection),
    ([scene, script]) => [scene, scriptedAreaOf(script)] as const,
  );
  return new Map([...scripted, ...storedAreasOf(db, collection)]);
}
