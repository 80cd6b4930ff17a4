import { transact } from '../../catalog/history/commit.js';
import { mergeMods } from '../../catalog/changes/merge.js';
import { requireCollection } from '../../catalog/contents/collections.js';
import { exportFormatNamed } from '../../catalog/export/export.js';
import { applyLineRows } from '../../catalog/lines/apply-rows.js';
import { exportLines } from '../../catalog/lines/export-lines.js';
import { importLines } from '../../catalog/lines/import-lines.js';
import { count } from '../../core/wording.js';
import type { Resolvers } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import { uploadsOf } from './collection-mutations.js';
import { type PayloadBody, payloadOf } from './payload.js';

const NOTHING = { changed: [], warnings: [] };

export const modResolvers: Resolvers = {
  Query: {
    async exportPreview(_, { collection, form, name }, { db, origin }) {
      const { outputs, diagnostics = [] } = await exportFormatNamed(form).export(
        db,
        [collection],
        given({ name }),
      );
      const search = name ? `?${new URLSearchParams({ name }).toString()}` : '';
      return {
        files: outputs.map(({ path }) => path),
        diagnostics,
        url: origin && `${origin}/downloads/${encodeURIComponent(collection)}/${form}${search}`,
      };
    },
    lines: (_, { ids, format, languages, unused }, { db }) =>
      exportLines(db, ids, { format: format === 'SRT' ? 'srt' : 'csv', ...given({ languages, unused }) }),
  },
  Mutation: {
    linesImport: (_, { files, collection, fonts, ...request }, context) =>
      payloadOf<PayloadBody<'LinesPayload'>>(context, { ...NOTHING, keys: [] }, () =>
        importLines(context.store, uploadsOf(files), {
          ...request,
          into: collection,
          fonts: Object.fromEntries(fonts?.map(({ language, map }) => [language.toLowerCase(), map]) ?? []),
        }),
      ),
    linesSet: (_, { collection, lines, ...guard }, context) =>
      payloadOf<PayloadBody<'LinesPayload'>>(context, { ...NOTHING, keys: [] }, () =>
        transact(context.store, guard, async (tx) => {
          const rows = lines.map(({ scene, key, sceneTimeMs: startMs, durationMs, words }, index) => ({
            place: { field: ['lines', String(index)] },
            ...given({ scene: scene?.toLowerCase(), key, startMs, durationMs }),
            words: new Map(words?.map(({ language, text }) => [language.toLowerCase(), text])),
          }));
          return applyLineRows(tx, await requireCollection(tx, collection), [rows]);
        }),
      ),
    collectionMerge: (_, request, context) =>
      payloadOf<PayloadBody<'MergePayload'>>(context, { ...NOTHING, conflicts: [] }, () =>
        mergeMods(context.store, request),
      ).then((payload) => {
        const open = payload.conflicts.filter(({ choice }) => !choice).length;
        const message = `The mods have ${count(open, 'conflict')}, so nothing was stored. Settle each with choices, or all with prefer.`;
        return open > 0
          ? { ...payload, userErrors: [{ code: 'MERGE_CONFLICT', message, field: ['choices'] }] }
          : payload;
      }),
  },
};
