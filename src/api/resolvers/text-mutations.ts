import {
  removeText,
  revertText,
  setFont,
  setText,
  type TextResult,
} from '../../catalog/actions/edit-text.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import type { Context } from '../context.js';
import { textFileFrom } from '../file-contents.js';
import type { File } from '../sources.js';
import { collectionPayload } from './collection-mutations.js';
import { payloadOf, type PayloadBody } from './payload.js';

function textPayload(
  context: Context,
  mutate: () => Promise<TextResult>,
): Promise<ResolversParentTypes['TextPayload']> {
  return payloadOf<PayloadBody<'TextPayload'>>(context, { files: [], warnings: [] }, async () => {
    const { translation, revision, warnings, file, asset, changeNumber } = await mutate();
    let files: File[] | undefined;
    return {
      translation,
      revision,
      warnings,
      changeNumber,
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
    fontSet: (_, args, context) => collectionPayload(context, () => setFont(context.store, args)),
  },
};
