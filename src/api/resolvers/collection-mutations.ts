import { dropCollection, raiseLimits, replaceModelEverywhere } from '../../catalog/changes/collections.js';
import { requireStorableText } from '../../catalog/changes/refusal.js';
import { revertText } from '../../catalog/changes/revert-text.js';
import { setText } from '../../catalog/changes/set-text.js';
import { choiceOf } from '../../catalog/collection-names.js';
import { importUploads, type Upload } from '../../catalog/import/import-files.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import type { FileInput, Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { unifiedDiff } from '../../scenes/compare/unified-diff.js';
import { fileFrom } from '../file-contents.js';
import { load } from '../loaders.js';
import { payloadOf } from './payload.js';

type Body<Name extends keyof ResolversParentTypes> = Omit<ResolversParentTypes[Name], 'userErrors'>;

const LONGEST_FILE_NAME = 255;

function uploadOf({ name, base64 }: FileInput): Upload {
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

export const collectionMutations: Resolvers = {
  Mutation: {
    filesImport: (_, { files, collection, game }, context) =>
      payloadOf<Body<'ImportPayload'>>(
        context,
        { scenes: [], animationFiles: [], diagnostics: [] },
        async () => {
          const uploads = files.map((file, index) =>
            locatingErrors({ field: ['files', String(index)] }, () => uploadOf(file)),
          );
          const report = await importUploads(context.store, uploads, {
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
    textSet: (_, { input, ...guard }, context) =>
      payloadOf<Body<'TextPayload'>>(context, { files: [] }, async () => {
        const { translation, revision, file, stored } = await setText(context.store, input, guard);
        return { translation, revision, files: [fileFrom(file, stored)] };
      }),
    textRevert: (_, args, context) =>
      payloadOf<Body<'TextPayload'>>(context, { files: [] }, async () => {
        const { revision, files } = await revertText(context.store, args);
        return { revision, files: files.map((file) => fileFrom(file, true)) };
      }),
    collectionModelReplace: (_, args, context) =>
      payloadOf<Body<'ModelReplacePayload'>>(context, { scenes: [] }, async () => {
        const changed = await replaceModelEverywhere(context.store, args, ({ id, before, after }) => ({
          id,
          diff: unifiedDiff(before, after),
        }));
        return {
          scenes: await present(changed.map(({ id }) => load.scene(context, id))),
          diff: changed.map(({ diff }) => diff).join(''),
        };
      }),
    collectionLimitsSet: (_, { collection, limits }, context) =>
      payloadOf<Body<'CollectionPayload'>>(context, {}, async () => ({
        collection: await raiseLimits(context.store, collection, limits),
      })),
    collectionRemove: (_, { collection }, context) =>
      payloadOf<Body<'CollectionPayload'>>(context, {}, async () => {
        await dropCollection(context.store, collection);
        return {};
      }),
  },
};
