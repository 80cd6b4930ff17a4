import type { Collection, NoteChange, NoteField } from '../../../generated/prisma/client.js';
import { gameCollectionOf, requireGame } from '../collections.js';
import type { Db } from '../../db/store.js';
import { stockCharactersOf } from '../seed.js';

export type { NoteChange, NoteField };

export interface ModelNote {
  character: string | null;
  description: string | null;
  /** The character's name is a built-in one. */
  isModelLabelled: boolean;
}

/** What people wrote about one game's models and lines. Its mods share it. */
export interface CastNotes {
  models: Map<string, ModelNote>;
  /** By a line's key, in lower case. */
  speakers: Map<string, string>;
}

export const NO_MODEL_NOTE: ModelNote = { character: null, description: null, isModelLabelled: false };

export const isSceneField = (field: NoteField): boolean =>
  field === 'SCENE_DESCRIPTION' || field === 'SCENE_MISSION';

/** A scene's notes hold in the whole game. Each episode has a cast and a text of its own. */
export function scopeOf(collection: Collection, field: NoteField): string {
  return isSceneField(field) ? requireGame(collection) : gameCollectionOf(collection);
}

/** For each of the games' own collections that `gameCollections` names. */
export async function castNotesOf({ prisma }: Db, gameCollections: readonly string[]): Promise<CastNotes[]> {
  const changes = await prisma.noteChange.findMany({
    where: { scope: { in: [...gameCollections] } },
    select: { scope: true, field: true, subject: true, after: true },
    orderBy: { id: 'asc' },
  });
  return gameCollections.map((gameCollection) => {
    const stock = [...stockCharactersOf(gameCollection)];
    const models = new Map<string, ModelNote>(
      stock.map(([model, character]) => [model, { character, description: null, isModelLabelled: true }]),
    );
    const speakers = new Map<string, string>();
    for (const { field, subject, after } of changes.filter(({ scope }) => scope === gameCollection)) {
      const model = models.get(subject) ?? NO_MODEL_NOTE;
      if (field === 'MODEL_CHARACTER')
        models.set(subject, { ...model, character: after, isModelLabelled: false });
      else if (field === 'MODEL_DESCRIPTION') models.set(subject, { ...model, description: after });
      else if (after === null) speakers.delete(subject);
      else speakers.set(subject, after);
    }
    return { models, speakers };
  });
}

export async function castNotesIn(db: Db, collection: Collection): Promise<CastNotes> {
  return (await castNotesOf(db, [gameCollectionOf(collection)]))[0] as CastNotes;
}

/** Newest first. */
export function noteHistoryOf(
  { prisma }: Db,
  collection: Collection,
  fields: readonly NoteField[],
  subjects: readonly string[],
  take: number,
): Promise<NoteChange[]> {
  return prisma.noteChange.findMany({
    where: {
      OR: fields.map((field) => ({ field, scope: scopeOf(collection, field) })),
      subject: { in: subjects.map((subject) => subject.toLowerCase()) },
    },
    orderBy: { id: 'desc' },
    take,
  });
}
