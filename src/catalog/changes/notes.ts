// What people write about a game. It belongs to no file, so no import touches it.
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import type { Collection, NoteChange, NoteField } from '../../generated/prisma/client.js';
import { scriptedCast } from '../../scenes/cast.js';
import { requireCollection, requireGame } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import { type Db } from '../db/store.js';
import { idOf } from '../contents/ids.js';
import { markNamesStale } from '../history/indexing/refresh.js';
import { namesNear } from '../contents/look-ups/near-names.js';
import { castNotesIn, isSceneField, scopeOf } from '../contents/look-ups/notes.js';
import { layersOf } from '../contents/overlay.js';
import { scriptsOf } from '../contents/scripts.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { castOfScenes, subtitlesOfScenes } from '../db/sql/scenes.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import { type Guard, transact } from '../history/commit.js';
import { requireStorableText } from '../history/refusal.js';

/** Null or a blank clears the value. */
export interface NoteEdit {
  field: NoteField;
  subject: string;
  value: string | null;
}

export type NoteOutcome = Pick<NoteChange, 'field' | 'subject' | 'before' | 'after'>;

const LONGEST_NAME = 200;

/** As the catalog would store it. */
export function noteValueOf(field: NoteField, value: string | null): string | null {
  const argument = field.replace(/^[A-Z]+_/, '').toLowerCase();
  const text = requireStorableText(value ?? '', argument).trim();
  if (field !== 'MODEL_CHARACTER' && field !== 'LINE_SPEAKER') return text || null;
  if (text.length > LONGEST_NAME)
    throw new InputError(
      'INVALID_VALUE',
      `A character's name may have ${LONGEST_NAME} characters, and this has ${text.length}.`,
      { field: [argument] },
    );
  return text.replace(/\s+/g, ' ') || null;
}

export function recordNoteChanges(
  tx: Db,
  scope: string,
  changes: readonly NoteOutcome[],
  source: string,
): void {
  const createdAt = new Date().toISOString();
  insertRows(
    tx.sql,
    'NoteChange',
    changes.map((change) => ({ ...change, scope, source, createdAt })),
  );
}

/** Stores those of `edits` that change something, with their history. `source` names the mutation or the file. */
export async function storeNotes(
  tx: Db,
  collection: Collection,
  edits: readonly NoteEdit[],
  source: string,
): Promise<NoteOutcome[]> {
  const game = requireGame(collection);
  const { models, speakers } = await castNotesIn(tx, collection);
  const scenes = new Map(
    (await tx.prisma.sceneNote.findMany({ where: { game } })).map((note) => [note.name, note]),
  );
  const current: Record<NoteField, (subject: string) => string | null | undefined> = {
    SCENE_DESCRIPTION: (name) => scenes.get(name)?.description,
    SCENE_MISSION: (name) => scenes.get(name)?.mission,
    MODEL_CHARACTER: (name) => models.get(name)?.character,
    MODEL_DESCRIPTION: (name) => models.get(name)?.description,
    LINE_SPEAKER: (key) => speakers.get(key),
  };
  const changes = edits
    .map(({ field, subject, value }) => ({
      field,
      subject: subject.toLowerCase(),
      before: current[field](subject.toLowerCase()) ?? null,
      after: noteValueOf(field, value),
    }))
    .filter(({ before, after }) => before !== after);
  if (changes.length === 0) return [];

  for (const [scope, own] of groupBy(changes, ({ field }) => scopeOf(collection, field)))
    recordNoteChanges(tx, scope, own, source);
  const described = groupBy(
    changes.filter(({ field }) => isSceneField(field)),
    ({ subject }) => subject,
  ).map(([name, own]) => {
    const note = { game, name, description: null, mission: null, ...scenes.get(name) };
    for (const { field, after } of own) note[field === 'SCENE_MISSION' ? 'mission' : 'description'] = after;
    return note;
  });
  insertRows(tx.sql, 'SceneNote', described, 'REPLACE');
  await markNamesStale(
    tx,
    game,
    described.map(({ name }) => name),
  );
  // A note is the user's work, so the demo that holds it must not leave.
  await tx.prisma.collection.updateMany({
    where: { name: { in: layersOf(collection) }, demo: true },
    data: { kept: true },
  });
  return changes;
}

/** What a collection's notes can be about, in lower case. */
export async function noteSubjectsOf(
  db: Db,
  collection: Collection,
): Promise<Record<'scene' | 'model' | 'key', Set<string>>> {
  const scenes = await db.prisma.scene.findMany({
    where: { collectionName: { in: layersOf(collection) } },
    select: { assetId: true, name: true },
  });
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

export function unknownSubject(
  collection: string,
  noun: string,
  name: string,
  known: Iterable<string>,
): string {
  const near = namesNear(name, [...known]);
  return `"${collection}" has no ${noun} "${name.slice(0, 60)}".${near.length > 0 ? ` Near names: ${near.join(', ')}.` : ''}`;
}

/** Undefined leaves a value alone. */
function editsOf(subject: string, values: Partial<Record<NoteField, string | null>>): NoteEdit[] {
  return (Object.entries(values) as [NoteField, string | null | undefined][]).flatMap(([field, value]) =>
    value === undefined ? [] : [{ field, subject, value }],
  );
}

/** Gives the scene's id. */
export function describeScene(
  store: Store,
  id: string,
  { description, mission }: { description?: string | null; mission?: string | null },
): Promise<string> {
  return transact(store, {}, async (tx) => {
    const { asset, collection, seenFrom } = await requireStoredScene(tx, id, { evenInherited: true });
    await storeNotes(
      tx,
      collection,
      editsOf(asset.name, { SCENE_DESCRIPTION: description, SCENE_MISSION: mission }),
      'sceneDescribe',
    );
    return idOf({ collectionName: seenFrom?.name ?? asset.collectionName, name: asset.name });
  });
}

interface CastNote extends Guard {
  collection: string;
  noun: 'model' | 'key';
  subject: string;
  values: Partial<Record<NoteField, string | null>>;
  source: string;
}

/** Writes about one model, or one line. */
export function noteCast(
  store: Store,
  { collection: name, noun, subject, values, source, dryRun }: CastNote,
): Promise<NoteOutcome[]> {
  return transact(store, { dryRun }, async (tx) => {
    const collection = await requireCollection(tx, name);
    const known = (await noteSubjectsOf(tx, collection))[noun];
    if (!known.has(subject.toLowerCase()))
      throw new InputError('NOT_FOUND', unknownSubject(collection.name, noun, subject, known), {
        field: [noun],
      });
    return storeNotes(tx, collection, editsOf(subject, values), source);
  });
}

export function describeNoteChange({ field, subject, before, after }: NoteOutcome): string {
  const what = `${field === 'LINE_SPEAKER' ? subject.toUpperCase() : subject}, ${field.replace(/^[A-Z]+_/, '').toLowerCase()}`;
  if (after === null) return `${what}: cleared, was ${JSON.stringify(before)}`;
  return `${what}: ${JSON.stringify(after)}${before === null ? '' : `, was ${JSON.stringify(before)}`}`;
}
