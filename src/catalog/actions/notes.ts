// What people write about scenes, models and lines. What is written through a mod is the mod's.
import { InputError } from '../../core/input-error.js';
import { requireStorableText } from '../../core/refusal.js';
import { describeValueEdit } from '../../render/value-edits.js';
import { scriptedCast } from '../../scenes/cast.js';
import { requireArea } from '../../scenes/script.js';
import { requireCollection, requireGame, type Collection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { unknownSubject } from '../contents/look-ups/near-names.js';
import {
  castNotesIn,
  noteBeneath,
  noteOf,
  type CastNotes,
  type NoteField,
} from '../contents/look-ups/notes.js';
import { findScenes } from '../contents/look-ups/scenes.js';
import { layersOf } from '../contents/overlay.js';
import { areasOf } from '../contents/scene-area.js';
import { scriptsOf } from '../contents/scripts.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import { castOfScenes, subtitlesOfScenes } from '../db/sql/scenes.js';
import type { Db, Store } from '../db/store.js';
import { requireValue, transact, type Guard, type Numbered, type Tx } from '../history/transact.js';
import { setValue } from '../history/values.js';

/** Null or a blank clears the value. */
export interface NoteEdit {
  field: NoteField;
  subject: string;
  value: string | null;
}

const LONGEST_NAME = 200;

/** As the catalog would store it. */
export function noteValueOf(field: NoteField, value: string | null): string | null {
  const argument = field.replace(/^[A-Z]+_/, '').toLowerCase();
  const text = requireStorableText(value ?? '', argument).trim();
  if (field === 'SCENE_AREA') return text ? requireArea(text) : null;
  if (field !== 'MODEL_CHARACTER' && field !== 'LINE_SPEAKER') return text || null;
  if (text.length > LONGEST_NAME)
    throw new InputError(
      'INVALID_VALUE',
      `A character's name may have ${LONGEST_NAME} characters, and this has ${text.length}.`,
      { field: [argument] },
    );
  return text.replace(/\s+/g, ' ') || null;
}

/** Turns a note into what the collection shows for it: a speaker's alias stands for the character. */
export function noteSpeller(
  db: Db,
  collection: Collection,
): (field: NoteField, value?: string | null) => string {
  let cast: CastNotes | undefined;
  return (field, value) =>
    field === 'LINE_SPEAKER' && value
      ? (cast ??= castNotesIn(db, collection)).characterCalled(value)
      : (value ?? '');
}

/** Stores those of `edits` that change what the collection shows. Gives that in words. */
export function storeNotes(
  tx: Tx,
  collection: Collection,
  edits: readonly NoteEdit[],
  guard: Guard = {},
): string[] {
  requireGame(collection);
  const spell = noteSpeller(tx, collection);
  return edits.flatMap(({ field, value, subject: typed }) => {
    const subject = typed.toLowerCase();
    const before = spell(field, noteOf(tx, collection, field, subject)) || null;
    const after = spell(field, noteValueOf(field, value)) || null;
    if (before === after) return [];
    requireValue(before ?? '', guard);
    const isGames = collection.base && (noteBeneath(tx, collection, field, subject) || null) === after;
    setValue(tx, collection, field, subject, isGames ? null : (after ?? ''));
    return describeValueEdit({ field, subject, before, after });
  });
}

/** What a collection's notes can be about, in lower case. */
export function noteSubjectsOf(
  db: Db,
  collection: Collection,
): Record<'scene' | 'model' | 'key', Set<string>> {
  const scenes = layersOf(collection).flatMap((layer) => findScenes(db, [{ collection: layer }]));
  const ids = scenes.map(({ assetId }) => assetId);
  const scripted = [...scriptsOf(db, collection).values()].flatMap(scriptedCast);
  return {
    scene: new Set(scenes.map(({ name }) => name)),
    model: new Set([
      ...castOfScenes(db, ids).map(({ modelName }) => modelName),
      ...scripted.map(({ model }) => model),
    ]),
    key: new Set(subtitlesOfScenes(db, ids).map(({ key }) => key.toLowerCase())),
  };
}

/** Undefined leaves a value alone. */
function editsOf(subject: string, values: Partial<Record<NoteField, string | null>>): NoteEdit[] {
  return (Object.entries(values) as [NoteField, string | null | undefined][]).flatMap(([field, value]) =>
    value === undefined ? [] : [{ field, subject, value }],
  );
}

export interface NoteResult extends Numbered {
  changes: string[];
}

export function describeScene(
  store: Store,
  id: string,
  {
    description,
    mission,
    area,
    ...guard
  }: Guard & { description?: string | null; mission?: string | null; area?: number | null },
): Promise<NoteResult & { id: string }> {
  return transact(store, 'sceneDescribe', guard, (tx) => {
    const { asset, collection, seenFrom = collection } = requireStoredScene(tx, id, { evenInherited: true });
    // The caller saw the script's area where no note gives one.
    const isScripted = area !== undefined && !noteOf(tx, seenFrom, 'SCENE_AREA', asset.name);
    if (isScripted && guard.expectedValue === String(areasOf(tx, seenFrom).get(asset.name)))
      guard.expectedValue = '';
    const changes = storeNotes(
      tx,
      seenFrom,
      editsOf(asset.name, {
        SCENE_DESCRIPTION: description,
        SCENE_MISSION: mission,
        SCENE_AREA: typeof area === 'number' ? String(area) : area,
      }),
      guard,
    );
    return { id: idOf({ collectionName: seenFrom.name, name: asset.name }), changes };
  });
}

export interface CastNote extends Guard {
  collection: string;
  noun: 'model' | 'key';
  subject: string;
  values: Partial<Record<NoteField, string | null>>;
}

/** Writes about one model, or one line. */
export function noteCast(
  store: Store,
  { collection: name, noun, subject, values, ...guard }: CastNote,
): Promise<NoteResult> {
  return transact(store, noun === 'model' ? 'modelDescribe' : 'speakerSet', guard, (tx) => {
    const collection = requireCollection(tx, name);
    const known = noteSubjectsOf(tx, collection)[noun];
    if (!known.has(subject.toLowerCase()))
      throw new InputError('NOT_FOUND', unknownSubject(collection.name, noun, subject, known), {
        field: [noun],
      });
    return { changes: storeNotes(tx, collection, editsOf(subject, values), guard) };
  });
}
