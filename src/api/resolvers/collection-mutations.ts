import { removeCollection, restoreCollection, storeLimits } from '../../catalog/changes/collections.js';
import { transact } from '../../catalog/history/commit.js';
import { createMod, replaceModelEverywhere } from '../../catalog/changes/mods.js';
import { requireStorableText } from '../../catalog/history/refusal.js';
import { choiceOf } from '../../catalog/contents/collection-names.js';
import { requireCollection } from '../../catalog/contents/collections.js';
import type { Db } from '../../catalog/db/store.js';
import { importUploads, type Upload } from '../../catalog/import/import-files.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import type { FileInput, Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Collection } from '../sources.js';
import { type PayloadBody, payloadOf, scenesWithIds } from './payload.js';

const LONGEST_FILE_NAME = 255;

export function uploadsOf(files: readonly FileInput[]): Upload[] {
  return files.map((file, index) =>
    locatingErrors({ field: ['files', String(index)] }, () => uploadOf(file)),
  );
}

export function uploadOf({ name, base64 }: FileInput): Upload {
  if (!/[^/\\:.\s][^/\\:]*$/.test(name.slice(0, LONGEST_FILE_NAME)) || name.length > LONGEST_FILE_NAME) {
    throw new InputError('INVALID_VALUE', `A file needs a name of up to ${LONGEST_FILE_NAME} characters.`, {
      field: ['name'],
    });
  }
  // Node's decoder skips what it does not understand, which would import a damaged file in silence.
  const digits = base64.replace(/\s/g, '').replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) {
    throw new InputError('INVALID_VALUE', `The content of "${name}" is not base64.`, { field: ['base64'] });
  }
  return { name: requireStorableText(name, 'name'), bytes: Buffer.from(digits, 'base64') };
}

async function present<T>(loading: Promise<T | null>[]): Promise<T[]> {
  return (await Promise.all(loading)).flatMap((row) => row ?? []);
}

function collectionPayload(
  context: Context,
  mutate: (tx: Db) => Promise<Collection | void>,
): Promise<ResolversParentTypes['CollectionPayload']> {
  return payloadOf<PayloadBody<'CollectionPayload'>>(context, {}, async () => ({
    collection: (await transact(context.store, {}, mutate)) ?? null,
  }));
}

export const collectionMutations: Resolvers = {
  Mutation: {
    filesImport: (_, { files, collection, game, overwriteEdits, encoding }, context) =>
      payloadOf<PayloadBody<'ImportPayload'>>(
        context,
        { scenes: [], animationFiles: [], diagnostics: [] },
        async () => {
          const report = await importUploads(context.store, uploadsOf(files), {
            overwriteEdits: overwriteEdits ?? undefined,
            encoding: encoding ?? undefined,
            into: collection ?? undefined,
            game: game ? choiceOf(game) : undefined,
          });
          return {
            scenes: await present(report.scenes.map((id) => load.scene(context, id))),
            animationFiles: await present(report.animationFiles.map((id) => load.animationFile(context, id))),
            diagnostics: report.diagnostics,
          };
        },
      ),
    collectionModelReplace: (_, args, context) =>
      payloadOf<PayloadBody<'ModelReplacePayload'>>(context, { scenes: [], warnings: [] }, async () => {
        const { scenes, warnings } = await replaceModelEverywhere(context.store, args);
        return {
          scenes: await scenesWithIds(
            context,
            scenes.map(({ id }) => id),
          ),
          diff: scenes.map(({ diff }) => diff).join(''),
          warnings,
        };
      }),
    collectionCreate: (_, { name, game }, context) =>
      collectionPayload(context, (tx) => createMod(tx, name, game)),
    collectionLimitsSet: (_, { collection, limits }, context) =>
      collectionPayload(context, async (tx) =>
        storeLimits(tx, await requireCollection(tx, collection), limits),
      ),
    collectionRemove: (_, { collection }, context) =>
      collectionPayload(context, (tx) => removeCollection(tx, collection)),
    collectionRestore: (_, { collection, name }, context) =>
      collectionPayload(context, (tx) => restoreCollection(tx, collection, name)),
  },
};
