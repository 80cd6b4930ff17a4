import { changeInWords, watchChanges } from '../../catalog/actions/log.js';
import { undoChange } from '../../catalog/actions/undo.js';
import { changedBy, findChanges, type Change } from '../../catalog/contents/look-ups/changes.js';
import { formerNameOf } from '../../catalog/contents/look-ups/index.js';
import { InputError } from '../../core/input-error.js';
import type { Resolvers } from '../../generated/graphql.js';
import { changeTitle, revisionTitle } from '../../render/revision-title.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import { Page, pageSize } from '../page.js';
import { payloadOf, type PayloadBody } from './payload.js';

function numberIn(cursor: string | undefined): number | undefined {
  if (cursor === undefined || /^\d{1,15}$/.test(cursor))
    return cursor === undefined ? undefined : Number(cursor);
  throw new InputError('BAD_CURSOR', '"after" must be a cursor from an earlier page of changes.');
}

export const changeResolvers: Resolvers = {
  Query: {
    changes: (_, args, { db }) =>
      new Page(args, {
        fetch: ({ limit, after }) =>
          findChanges(db, { ...args, before: numberIn(after) ?? args.before }, limit),
        count: () => findChanges(db, args, -1).length,
        sortKeyOf: ({ number }) => String(number),
      }),
  },
  Mutation: {
    changeUndo: (_, { number, ...guard }, context) =>
      payloadOf<PayloadBody<'ChangePayload'>>(context, { changed: [], warnings: [] }, () =>
        undoChange(context.store, number, guard),
      ),
  },
  Subscription: {
    changed: {
      subscribe: (_, filter, { store, signal }) => watchChanges(store, filter, signal),
      resolve(change: Change, _: unknown, context: Context) {
        // One context serves the whole stream, and would keep all that it ever loaded.
        context.batchers.clear();
        return change;
      },
    },
  },
  Change: {
    title: async ({ number, summary }, _, context) =>
      changeTitle(
        summary,
        (await load.subjectsOfChange(context, number)).map(({ id }) => id),
      ),
    collections: async ({ number }, _, context) =>
      (await load.collectionsOfChange(context, number)).map(({ collectionName }) =>
        formerNameOf(collectionName),
      ),
    changed: ({ number }, _, { db }) => changedBy(db, number),
    inWords({ number, summary }, { scene, first }, { db }) {
      const lines = changeInWords(db, number, scene?.toLowerCase());
      return {
        title: revisionTitle(summary),
        lines: lines.slice(0, pageSize(first)),
        totalCount: lines.length,
      };
    },
  },
};
