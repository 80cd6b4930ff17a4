import type { ValueField } from '../../../generated/prisma/enums.js';
import { notesWhere, valueEditsWhere } from '../../db/sql/history.js';
import { AMONG, type Condition } from '../../db/sql/statement.js';
import type { Db } from '../../db/store.js';
import { gameCollectionOf, requireGame, type Collection } from '../collections.js';
import { layersOf } from '../overlay.js';
import { stockAliasesOf, stockCastOf, stockCharacterOf } from '../stock-names.js';
import { changesNumbered } from './changes.js';

export const NOTE_FIELDS = [
  'SCENE_DESCRIPTION',
  'SCENE_MISSION',
  'SCENE_AREA',
  'MODEL_CHARACTER',
  'MODEL_DESCRIPTION',
  'LINE_SPEAKER',
] as const satisfies ValueField[];

export type NoteField = (typeof NOTE_FIELDS)[number];

export interface ModelNote {
  character: string | null;
  description: string | null;
  /** The character's name is a built-in one. */
  isModelLabelled: boolean;
}

/** What people wrote about a collection's models and lines. A mod's own notes come before its game's. */
export interface CastNotes {
  noteOn(model: string): ModelNote;
  /** By a line's key, in lower case. */
  speakers: Map<string, string>;
  /** The character whom a name, an alias or a model's name stands for. Any other name stays as it is. */
  characterCalled(name: string): string;
  aliasesOf(character: string): string[];
}

export interface SceneNote {
  description: string | null;
  mission: string | null;
}

export const NO_MODEL_NOTE: ModelNote = { character: null, description: null, isModelLabelled: false };

export const SCENE_FIELDS = ['SCENE_DESCRIPTION', 'SCENE_MISSION', 'LISTED', 'SCENE_AREA'] as const;

export const isSceneField = (field: ValueField): boolean => SCENE_FIELDS.some((own) => own === field);

/** A game's notes on scenes hold in all its episodes, but each episode has a cast and a text of its own. */
function gameScopeOf(collection: Collection, field: ValueField): string {
  return isSceneField(field) ? requireGame(collection) : gameCollectionOf(collection);
}

/** Where a note that is set through this collection is kept. */
export function scopeOf(collection: Collection, field: ValueField): string {
  return collection.base ? collection.name : gameScopeOf(collection, field);
}

/** The game's first, so that a mod's own replace them. */
const scopesOf = (collection: Collection, field: ValueField): string[] => [
  ...new Set([gameScopeOf(collection, field), scopeOf(collection, field)]),
];

/** A mod's own notes, by field and subject with a space between. One that it cleared is empty. */
export function ownNotesOf(db: Db, { name }: Collection): Map<string, string> {
  return new Map(
    notesWhere(db, [['scope = ?', name]]).map(({ field, subject, value }) => [`${field} ${subject}`, value]),
  );
}

/** By subject, as the collection shows them. One that was cleared is empty. */
export function notesOfField(db: Db, collection: Collection, field: ValueField): Map<string, string> {
  const scopes = scopesOf(collection, field);
  const notes = notesWhere(db, [[`scope ${AMONG} AND field = ?`, scopes, field]]);
  const inOrder = scopes.flatMap((scope) => notes.filter((note) => note.scope === scope));
  return new Map(inOrder.map(({ subject, value }) => [subject, value]));
}

/** What is kept in these scopes, the last first. Undefined if nobody has set or cleared it. */
function noteIn(db: Db, scopes: string[], field: ValueField, subject: string): string | undefined {
  const notes = notesWhere(db, [[`scope ${AMONG} AND field = ? AND subject = ?`, scopes, field, subject]]);
  return scopes.flatMap((scope) => notes.filter((note) => note.scope === scope)).at(-1)?.value;
}

/** As the collection shows it, but empty if it was cleared. */
export function noteOf(
  db: Db,
  collection: Collection,
  field: ValueField,
  subject: string,
): string | undefined {
  return noteIn(db, scopesOf(collection, field), field, subject) ?? builtInNoteOf(collection, field, subject);
}

/** What a collection would show if it had no such note of its own. */
export function noteBeneath(
  db: Db,
  collection: Collection,
  field: ValueField,
  subject: string,
): string | undefined {
  return (
    noteIn(db, scopesOf(collection, field).slice(0, -1), field, subject) ??
    builtInNoteOf(collection, field, subject)
  );
}

function builtInNoteOf(collection: Collection, field: ValueField, subject: string): string | undefined {
  return field === 'MODEL_CHARACTER' ? stockCharacterOf(gameCollectionOf(collection), subject) : undefined;
}

/** Undefined if no list or note names the scene. */
export function sceneNoteOf(db: Db, collection: Collection, name: string): SceneNote | undefined {
  const [description, mission, listed] = SCENE_FIELDS.map((field) => noteOf(db, collection, field, name));
  return description || mission || listed
    ? { description: description || null, mission: mission || null }
    : undefined;
}

/** One statement serves all the collections. */
export function castNotesOf(db: Db, collections: readonly Collection[]): CastNotes[] {
  const notes = notesWhere(db, [[`scope ${AMONG}`, collections.flatMap(layersOf)]]);
  return collections.map((collection) => castNotesFrom(notes, collection));
}

export function castNotesIn(db: Db, collection: Collection): CastNotes {
  return castNotesOf(db, [collection])[0] as CastNotes;
}

function castNotesFrom(notes: ReturnType<typeof notesWhere>, collection: Collection): CastNotes {
  const game = gameCollectionOf(collection);
  const models = new Map<string, ModelNote>();
  function noteOn(model: string): ModelNote {
    const written = models.get(model);
    const character = written ? undefined : stockCharacterOf(game, model);
    return character ? { character, description: null, isModelLabelled: true } : (written ?? NO_MODEL_NOTE);
  }
  const speakers = new Map<string, string>();
  for (const scope of layersOf(collection).toReversed()) {
    for (const { field, subject, value } of notes.filter((note) => note.scope === scope)) {
      if (field === 'MODEL_CHARACTER')
        models.set(subject, { ...noteOn(subject), character: value || null, isModelLabelled: false });
      else if (field === 'MODEL_DESCRIPTION')
        models.set(subject, { ...noteOn(subject), description: value || null });
      else if (field === 'LINE_SPEAKER' && value) speakers.set(subject, value);
      else if (field === 'LINE_SPEAKER') speakers.delete(subject);
    }
  }

  const notedModels = [...stockCastOf(game), ...models.keys()];
  const names = new Set(notedModels.map((model) => noteOn(model).character?.toLowerCase()));
  const aliases = stockAliasesOf(game);
  function characterCalled(name: string): string {
    const typed = name.toLowerCase();
    return names.has(typed) ? name : (noteOn(aliases.get(typed) ?? typed).character ?? name);
  }
  const called = new Map([...new Set(speakers.values())].map((name) => [name, characterCalled(name)]));
  return {
    noteOn,
    speakers: new Map(Array.from(speakers, ([key, name]) => [key, called.get(name) ?? name])),
    characterCalled,
    aliasesOf: (character) => [...aliases.keys()].filter((alias) => characterCalled(alias) === character),
  };
}

export interface NoteChange {
  field: NoteField;
  subject: string;
  before: string | null;
  after: string | null;
  source: string;
  createdAt: string;
}

/** Newest first. A mod's come with its game's. */
export function noteHistoryOf(
  db: Db,
  collection: Collection,
  fields: readonly NoteField[],
  subjects: readonly string[],
  limit: number,
): NoteChange[] {
  const wanted: Condition = [
    `scope ${AMONG} AND field ${AMONG} AND subject ${AMONG}`,
    fields.flatMap((field) => scopesOf(collection, field)),
    fields,
    subjects.map((subject) => subject.toLowerCase()),
  ];
  const edits = valueEditsWhere(db, [wanted], { after: [limit] });
  const changes = changesNumbered(
    db,
    edits.map(({ changeNumber }) => changeNumber),
  );
  return edits.map(({ changeNumber, scope, field, subject, before, after }) => {
    const { summary = '', createdAt = '' } = changes.find(({ number }) => number === changeNumber) ?? {};
    const beneath =
      scope === collection.name
        ? noteBeneath(db, collection, field, subject)
        : builtInNoteOf(collection, field, subject);
    const [was, is] = [before, after].map((value) => (value ?? beneath) || null);
    const source = summary.replace(/^(import|notesImport) from /, '');
    return { field: field as NoteField, subject, before: was ?? null, after: is ?? null, source, createdAt };
  });
}
