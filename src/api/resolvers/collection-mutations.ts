import {
  createMod,
  removeCollection,
  restoreCollection,
  setLimits,
  type CollectionResult,
} from '../../catalog/actions/collections.js';
import { importUploads, type Upload } from '../../catalog/actions/import.js';
import { replaceModelEverywhere } from '../../catalog/actions/replace-model.js';
import { choiceOf } from '../../core/collection-names.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { requireStorableText } from '../../core/refusal.js';
import type { FileInput, Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import type { Conflict } from '../../scenes/merge/three-way.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { payloadOf, refusingOpenConflicts, scenesWithIds, type PayloadBody } from './payload.js';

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

export function collectionPayload(
  context: Context,
  mutate: () => Promise<CollectionResult>,
): Promise<ResolversParentTypes['CollectionPayload']> {
  return payloadOf<PayloadBody<'CollectionPayload'>>(context, { warnings: [] }, async () => ({
    warnings: [],
    ...(await mutate()),
  }));
}

const NO_IMPORT = { scenes: [], animationFiles: [], diagnostics: [], changed: [], conflicts: [] };

export const collectionMutations: Resolvers = {
  Mutation: {
    filesImport: (_, { files, collection: into, game, ...options }, context) =>
      payloadOf<PayloadBody<'ImportPayload'> & { conflicts: Conflict[] }>(context, NO_IMPORT, async () => {
        const report = await importUploads(
          context.store,
          uploadsOf(files),
          given({ ...options, into, game: game && choiceOf(game) }),
        );
        return {
          ...report,
          scenes: await present(report.scenes.map((id) => load.scene(context, id))),
          animationFiles: await present(report.animationFiles.map((id) => load.animationFile(context, id))),
          changed: report.changes,
        };
      }).then(refusingOpenConflicts),
    collectionModelReplace: (_, args, context) =>
      payloadOf<PayloadBody<'ModelReplacePayload'>>(context, { scenes: [], warnings: [] }, async () => {
        const replaced = await replaceModelEverywhere(context.store, args);
        return { ...replaced, scenes: await scenesWithIds(context, replaced.scenes) };
      }),
    collectionCreate: (_, { name, game }, context) =>
      collectionPayload(context, () => createMod(context.store, name, game)),
    collectionLimitsSet: (_, { collection, limits }, context) =>
      collectionPayload(context, () => setLimits(context.store, collection, limits)),
    collectionRemove: (_, { collection }, context) =>
      collectionPayload(context, () => removeCollection(context.store, collection)),
    collectionRestore: (_, { collection, name }, context) =>
      collectionPayload(context, () => restoreCollection(context.store, collection, name)),
  },
};
