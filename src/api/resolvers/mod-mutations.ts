import { changeListOf, gameConflictsOf } from '../../catalog/actions/compare.js';
import { exportLines, LINES_FORMATS } from '../../catalog/actions/export-lines.js';
import { previewExport, unloadedLanguagesOf } from '../../catalog/actions/export.js';
import { importLines, setLines } from '../../catalog/actions/import-lines.js';
import { mergeMods, settleMod, type MergeReport } from '../../catalog/actions/merge.js';
import { requireCollection } from '../../catalog/contents/look-ups/index.js';
import { lineProgressOf } from '../../catalog/contents/look-ups/line-progress.js';
import type { Numbered } from '../../catalog/history/transact.js';
import { InputError } from '../../core/input-error.js';
import type { Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import { given } from '../../scenes/edits/target.js';
import type { Context } from '../context.js';
import { uploadsOf } from './collection-mutations.js';
import { downloadUrl } from './collections.js';
import { payloadOf, refusingOpenConflicts, type PayloadBody } from './payload.js';

const NOTHING = { changed: [], warnings: [] };
const NO_LINES = {
  ...NOTHING,
  keys: [],
  conflicts: [],
  skipped: [],
  skippedRows: 0,
  cellsLeft: 0,
  plainTwins: 0,
  progress: [],
};

async function mergePayload(
  context: Context,
  merge: () => Promise<MergeReport & Numbered>,
): Promise<ResolversParentTypes['MergePayload']> {
  return refusingOpenConflicts(await payloadOf<MergeReport>(context, { ...NOTHING, conflicts: [] }, merge));
}

export const modResolvers: Resolvers = {
  Query: {
    exportPreview: async (_, { collection, form, ...options }, context) => ({
      ...(await previewExport(context.db, collection, form, given(options))),
      url: downloadUrl(context, collection, form, given(options)),
    }),
    unloadedLanguages: (_, { collection }, { db }) => unloadedLanguagesOf(db, collection),
    async lines(_, { ids, format, languages, unused }, { db }) {
      const files = await exportLines(db, ids, {
        format: LINES_FORMATS.find((own) => own === format?.toLowerCase()),
        ...given({ languages, unused }),
      });
      return files.map(({ name, text, bytes }) => ({
        name,
        text,
        base64: Buffer.from(bytes).toString('base64'),
      }));
    },
    lineProgress: (_, { collection }, { db }) => lineProgressOf(db, requireCollection(db, collection)),
  },
  Mutation: {
    linesImport: (_, { files, collection, fonts, ...request }, context) =>
      payloadOf<PayloadBody<'LinesPayload'>>(context, NO_LINES, () =>
        importLines(context.store, uploadsOf(files), {
          ...request,
          into: collection,
          fonts: Object.fromEntries(fonts?.map(({ language, map }) => [language.toLowerCase(), map]) ?? []),
        }),
      ),
    linesSet: (_, { collection, lines, ...guard }, context) =>
      payloadOf<PayloadBody<'LinesPayload'>>(context, NO_LINES, () =>
        setLines(
          context.store,
          collection,
          lines.map(({ scene, key, sceneTimeMs: startMs, durationMs, words }, index) => ({
            place: { field: ['lines', String(index)] },
            ...given({ scene: scene?.toLowerCase(), key, startMs, durationMs }),
            words: new Map(words?.map(({ language, text }) => [language.toLowerCase(), text])),
          })),
          guard,
        ),
      ),
    collectionMerge: (_, request, context) => mergePayload(context, () => mergeMods(context.store, request)),
    collectionSettle: (_, { collection, ...request }, context) =>
      mergePayload(context, () => settleMod(context.store, collection, request)),
  },
  Collection: {
    changeList: (collection, _, { db }) => (collection.game ? changeListOf(db, collection) : []),
    gameConflicts: (collection, _, { db }) => (collection.base ? gameConflictsOf(db, collection) : []),
  },
  TextComparison: {
    changes({ changes }, { first, offset }) {
      const [start, size] = [offset ?? 0, first ?? changes.length];
      if (start < 0 || size < 0)
        throw new InputError('INVALID_VALUE', '"first" and "offset" must be 0 or more.');
      return changes.slice(start, start + size);
    },
    changeCount: ({ changes }) => changes.length,
  },
};
