import { noteCast, type CastNote } from '../../catalog/actions/notes.js';
import { acceptGuesses } from '../../catalog/actions/speaker-guesses.js';
import { requireCollection } from '../../catalog/contents/look-ups/index.js';
import {
  NO_MODEL_NOTE,
  noteHistoryOf,
  type CastNotes,
  type ModelNote,
} from '../../catalog/contents/look-ups/notes.js';
import { guessFor, type SpeakerGuess } from '../../catalog/contents/look-ups/speaker-guesses.js';
import type { Vehicle } from '../../catalog/contents/look-ups/vehicles.js';
import { groupBy } from '../../core/group-by.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { inSpokenOrder } from '../../render/spoken-line.js';
import { sameName } from '../../scenes/records.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';
import type { CastMember, Character, Scene, SeenFrom, Subtitle } from '../sources.js';
import { collectionNamed } from './collections.js';
import { payloadOf, type PayloadBody } from './payload.js';
import { subtitlesIn } from './subtitles.js';

type SceneRow = { sceneId: number } & SeenFrom;

/** The collection from which a row of a scene is seen. */
async function collectionOf(context: Context, { sceneId, seenFrom }: SceneRow): Promise<string> {
  return seenFrom ?? (await load.sceneOfAsset(context, sceneId))?.collectionName ?? '';
}

async function notesAbout(context: Context, row: SceneRow): Promise<CastNotes | null> {
  return load.castNotes(context, await collectionOf(context, row));
}

export async function vehicleOf(context: Context, member: CastMember): Promise<Vehicle | null> {
  return (await load.vehicleNamer(context, await collectionOf(context, member)))?.(member.modelName) ?? null;
}

export async function speakerOf(context: Context, subtitle: Subtitle): Promise<string | null> {
  return (await notesAbout(context, subtitle))?.speakers.get(subtitle.key.toLowerCase()) ?? null;
}

export async function speakerGuessOf(context: Context, subtitle: Subtitle): Promise<SpeakerGuess | null> {
  const [jaws, notes] = await Promise.all([
    load.movingJaws(context, subtitle.sceneId),
    notesAbout(context, subtitle),
  ]);
  return notes && guessFor(subtitle.key, jaws, notes);
}

export async function modelNoteOf(context: Context, member: CastMember): Promise<ModelNote> {
  return (await notesAbout(context, member))?.noteOn(member.modelName) ?? NO_MODEL_NOTE;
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

/** One for each game that casts the model. Where only its mods do, the first of those speaks for it. */
export async function rolesOf(
  context: Context,
  model: string,
): Promise<(ModelNote & { collection: string; vehicle: Vehicle | null })[]> {
  const games = groupBy(await load.modelCollections(context, model), ({ gameCollection }) => gameCollection);
  return Promise.all(
    games.map(async ([gameCollection, [first]]) => {
      const collection = first?.collectionName ?? gameCollection;
      const [notes, namer] = await Promise.all([
        load.castNotes(context, collection),
        load.vehicleNamer(context, collection),
      ]);
      return { ...(notes?.noteOn(model) ?? NO_MODEL_NOTE), collection, vehicle: namer?.(model) ?? null };
    }),
  );
}

function notePayload(context: Context, note: CastNote): Promise<ResolversParentTypes['NotePayload']> {
  return payloadOf<PayloadBody<'NotePayload'>>(context, { changes: [] }, () => noteCast(context.store, note));
}

export const characterResolvers: Resolvers = {
  Query: {
    characters: (_, { collection }, context) => charactersIn(context, collection),
    character: async (_, { collection, name }, context) =>
      (await charactersIn(context, collection)).find((own) =>
        [own.name, ...own.aliases].some((known) => sameName(known, name.trim())),
      ) ?? null,
    noteHistory: (_, { collection, fields, subjects, first }, { db }) =>
      noteHistoryOf(db, requireCollection(db, collection), fields, subjects, pageSize(first)),
  },
  Mutation: {
    modelDescribe: (_, { model, character, description, ...rest }, context) =>
      notePayload(context, {
        ...rest,
        noun: 'model',
        subject: model,
        values: { MODEL_CHARACTER: character, MODEL_DESCRIPTION: description },
      }),
    speakersAccept: (_, request, context) =>
      payloadOf<PayloadBody<'NotePayload'>>(context, { changes: [] }, () =>
        acceptGuesses(context.store, request),
      ),
    speakerSet: (_, { key, speaker = null, ...rest }, context) =>
      notePayload(context, {
        ...rest,
        noun: 'key',
        subject: key,
        values: { LINE_SPEAKER: speaker },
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
    vehicle: (member, _, context) => vehicleOf(context, member),
    character: async (member, _, context) => (await modelNoteOf(context, member)).character,
    description: async (member, _, context) => (await modelNoteOf(context, member)).description,
    isModelLabelled: async (member, _, context) => (await modelNoteOf(context, member)).isModelLabelled,
  },
  Subtitle: {
    speaker: (subtitle, _, context) => speakerOf(context, subtitle),
    speakerGuess: (subtitle, _, context) => speakerGuessOf(context, subtitle),
  },
};
