import { describeNoteChange, noteCast } from '../../catalog/changes/notes.js';
import { gameCollectionOf, requireCollection } from '../../catalog/contents/collections.js';
import {
  type CastNotes,
  type ModelNote,
  NO_MODEL_NOTE,
  noteHistoryOf,
} from '../../catalog/contents/look-ups/notes.js';
import { groupBy } from '../../core/group-by.js';
import type { Resolvers, UserError } from '../../generated/graphql.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { sameName } from '../../scenes/records.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';
import type { Character, Scene, Subtitle } from '../sources.js';
import { collectionNamed } from './collections.js';
import { payloadOf } from './payload.js';
import { subtitlesIn } from './subtitles.js';

/** The notes of the game that a scene is of. */
async function notesOfScene(context: Context, sceneId: number): Promise<CastNotes | null> {
  const scene = await load.sceneOfAsset(context, sceneId);
  const collection = scene && (await load.collection(context, scene.collectionName));
  return collection && load.castNotes(context, gameCollectionOf(collection));
}

export async function speakerOf(context: Context, { sceneId, key }: Subtitle): Promise<string | null> {
  return (await notesOfScene(context, sceneId))?.speakers.get(key.toLowerCase()) ?? null;
}

export async function modelNoteOf(
  context: Context,
  { sceneId, modelName }: { sceneId: number; modelName: string },
): Promise<ModelNote> {
  return (await notesOfScene(context, sceneId))?.models.get(modelName) ?? NO_MODEL_NOTE;
}

export async function charactersIn(context: Context, collection: string): Promise<Character[]> {
  return (await load.characters(context, collection.toLowerCase())) ?? [];
}

export async function linesOfCharacter(
  context: Context,
  { scenes, keys }: Character,
): Promise<{ scene: Scene; subtitle: Subtitle }[]> {
  const lines = (keys.size > 0 ? scenes : []).map(async (scene) =>
    inSpokenOrder(await subtitlesIn(context, scene)).flatMap((subtitle) =>
      keys.has(subtitle.key.toLowerCase()) ? [{ scene, subtitle }] : [],
    ),
  );
  return (await Promise.all(lines)).flat();
}

/** One for each game that casts the model. */
export async function rolesOf(
  context: Context,
  model: string,
): Promise<(ModelNote & { collection: string })[]> {
  const games = groupBy(await load.modelCollections(context, model), ({ gameCollection }) => gameCollection);
  return Promise.all(
    games.map(async ([gameCollection, [first]]) => ({
      ...((await load.castNotes(context, gameCollection)).models.get(model) ?? NO_MODEL_NOTE),
      collection: first?.collectionName ?? gameCollection,
    })),
  );
}

const EMPTY: { changes: string[] } = { changes: [] };

function notePayload(
  context: Context,
  note: Parameters<typeof noteCast>[1],
): Promise<typeof EMPTY & { userErrors: UserError[] }> {
  return payloadOf(context, EMPTY, async () => ({
    changes: (await noteCast(context.store, note)).map(describeNoteChange),
  }));
}

export const characterResolvers: Resolvers = {
  Query: {
    characters: (_, { collection }, context) => charactersIn(context, collection),
    character: async (_, { collection, name }, context) =>
      (await charactersIn(context, collection)).find((own) => sameName(own.name, name.trim())) ?? null,
    noteHistory: async (_, { collection, fields, subjects, first }, { db }) =>
      noteHistoryOf(db, await requireCollection(db, collection), fields, subjects, pageSize(first)),
  },
  Mutation: {
    modelDescribe: (_, { model, character, description, ...rest }, context) =>
      notePayload(context, {
        ...rest,
        noun: 'model',
        subject: model,
        values: { MODEL_CHARACTER: character, MODEL_DESCRIPTION: description },
        source: 'modelDescribe',
      }),
    speakerSet: (_, { key, speaker = null, ...rest }, context) =>
      notePayload(context, {
        ...rest,
        noun: 'key',
        subject: key,
        values: { LINE_SPEAKER: speaker },
        source: 'speakerSet',
      }),
  },
  Character: {
    collection: ({ collectionName }, _, context) => collectionNamed(context, collectionName),
    models: ({ models }) => models.map((name) => ({ name })),
    lines: (character, _, context) => linesOfCharacter(context, character),
  },
  Model: {
    roles: ({ name }, _, context) => rolesOf(context, name),
    sceneCount: async ({ name }, _, context) => (await load.modelSceneCount(context, name))?.count ?? 0,
  },
  CastMember: {
    character: async (member, _, context) => (await modelNoteOf(context, member)).character,
    description: async (member, _, context) => (await modelNoteOf(context, member)).description,
    isModelLabelled: async (member, _, context) => (await modelNoteOf(context, member)).isModelLabelled,
  },
  Subtitle: { speaker: (subtitle, _, context) => speakerOf(context, subtitle) },
};
