import { deleteSet } from '../../animation/delete-set.js';
import { renameSet } from '../../animation/rename-set.js';
import { splitSets, type SplitResult } from '../../animation/split.js';
import { setTickRate } from '../../animation/tick-rate.js';
import { editXFile, revertXFile, type XFileChange } from '../../catalog/actions/edit-x-file.js';
import type { Guard } from '../../catalog/history/transact.js';
import { locatingErrors } from '../../core/input-error.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { zlib } from '../../kinds/codecs.js';
import { given } from '../../scenes/edits/target.js';
import type { Context } from '../context.js';
import { fileFrom } from '../file-contents.js';
import { load } from '../loaders.js';
import { atOwnRevision, payloadOf } from './payload.js';

type Payload = ResolversParentTypes['AnimationFilePayload'];
type Rewritten = { bytes: Uint8Array } & Partial<Omit<SplitResult, 'bytes'>>;

function filePayload(context: Context, mutate: () => Promise<XFileChange<Rewritten>>): Promise<Payload> {
  return payloadOf<Omit<Payload, 'userErrors'>>(context, { files: [], clips: [], warnings: [] }, async () => {
    const { id, file, result, stored, asset, changeNumber } = await mutate();
    const { clips = [], diagnostics: warnings = [] } = result;
    return {
      animationFile: atOwnRevision(await load.animationFile(context, id), asset),
      files: [fileFrom(file, stored)],
      clips,
      warnings,
      changeNumber,
    };
  });
}

function rewrite(
  context: Context,
  args: Guard & { fileId: string },
  summary: string,
  work: (bytes: Uint8Array) => Uint8Array,
): Promise<Payload> {
  return filePayload(context, () =>
    editXFile(context.store, args.fileId, args, { summary }, (bytes) => ({ bytes: work(bytes) })),
  );
}

export const animationMutations: Resolvers = {
  Mutation: {
    animationSetSplit(_, { input: { fileId, clips, ...options }, ...guard }, context) {
      const split = (bytes: Uint8Array): SplitResult =>
        locatingErrors({ field: ['input'] }, () =>
          splitSets(bytes, { unit: 'KEY', clips, ...given(options) }, zlib),
        );
      return filePayload(context, () =>
        editXFile(context.store, fileId, guard, { summary: 'animationSetSplit' }, split),
      );
    },
    animationSetRename: (_, args, context) =>
      rewrite(context, args, 'animationSetRename', (bytes) =>
        renameSet(bytes, { name: args.name, setIndex: args.setIndex ?? undefined }, zlib),
      ),
    animationSetDelete: (_, args, context) =>
      rewrite(context, args, 'animationSetDelete', (bytes) =>
        deleteSet(bytes, { setIndex: args.setIndex ?? undefined }, zlib),
      ),
    animationTickRateSet: (_, args, context) =>
      rewrite(context, args, 'animationTickRateSet', (bytes) =>
        setTickRate(bytes, args.ticksPerSecond, zlib),
      ),
    animationFileRevert: (_, { id, toRevision, ...guard }, context) =>
      filePayload(context, () => revertXFile(context.store, id, toRevision, guard)),
  },
};
