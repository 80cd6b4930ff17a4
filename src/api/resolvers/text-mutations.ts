import {
  removeText,
  revertText,
  setFont,
  setText,
  type TextResult,
} from '../../catalog/changes/edit-text.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import type { Context } from '../context.js';
import { textFileFrom } from '../file-contents.js';
import type { File } from '../sources.js';
import { type PayloadBody, payloadOf } from './payload.js';

function textPayload(
  context: Context,
  mutate: () => Promise<TextResult>,
): Promise<ResolversParentTypes['TextPayload']> {
  return payloadOf<PayloadBody<'TextPayload'>>(context, { files: [], warnings: [] }, async () => {
    const { translation, revision, warnings, file, asset } = await mutate();
    let files: File[] | undefined;
    return {
      translation,
      revision,
      warnings,
      // Most callers do not ask for the whole file.
      get files() {
        return (files ??= file ? [textFileFrom(file(), asset)] : []);
      },
    };
  });
}

export const textMutations: Resolvers = {
  Mutation: {
    textSet: (_, { input, ...guard }, context) =>
      textPayload(context, () => setText(context.store, input, guard)),
    textRemove: (_, args, context) => textPayload(context, () => removeText(context.store, args, args)),
    textRevert: (_, args, context) => textPayload(context, () => revertText(context.store, args)),
    fontSet: (_, args, context) =>
      payloadOf<PayloadBody<'CollectionPayload'>>(context, {}, async () => ({
        collection: await setFont(context.store, args),
      })),
  },
};
