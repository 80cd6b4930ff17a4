import { posix } from 'node:path';
import { idOf, textFileAt } from '../../catalog/contents/look-ups/index.js';
import { LIMITS } from '../../core/limits.js';
import { visibleText } from '../../formats/text/text-file.js';
import type { Resolvers } from '../../generated/graphql.js';
import { asBuffer } from '../../kinds/codecs.js';
import { gxtFile } from '../../kinds/gxt.js';
import { kindsPromisedBy } from '../../kinds/index.js';
import type { FileKind } from '../../kinds/kind.js';
import { describeDifferences } from '../../render/differences.js';
import { revisionTitle } from '../../render/revision-title.js';
import { diffOfFiles } from '../../scenes/compare/unified-diff.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { Context } from '../context.js';
import { contentOf, textFileFrom } from '../file-contents.js';
import { load } from '../loaders.js';
import { pageSize } from '../page.js';
import type { File, Revision } from '../sources.js';

export function revisionsPage(
  context: Context,
  { assetId }: { assetId: number },
  { first, before }: { first?: number | null; before?: number | null },
): Promise<Revision[]> {
  return load.revisions(context, assetId, {
    limit: pageSize(first),
    before: before ?? Number.MAX_SAFE_INTEGER,
  });
}

function textKindOf({ slot, size }: File): FileKind | undefined {
  return size > LIMITS.textBytes
    ? undefined
    : kindsPromisedBy(slot).find((kind) => kind.isText !== undefined);
}

const mayBeText = (file: File): boolean => textKindOf(file) !== undefined;

/** A diff only tells whether two binary files differ, so their hashes stand in for their bytes. */
async function forDiff(context: Context, file: File): Promise<SceneFile> {
  return {
    ...file,
    bytes: mayBeText(file) ? await contentOf(context, file, 'read') : Buffer.from(file.sha256),
  };
}

async function filesForDiff(context: Context, assetId: number, number: number): Promise<SceneFile[]> {
  return Promise.all((await load.files(context, { assetId, number })).map((file) => forDiff(context, file)));
}

export const fileResolvers: Resolvers = {
  File: {
    name: (file) => posix.basename(file.name),
    async text(file, _, context) {
      const kind = context.store.showsFiles ? textKindOf(file) : undefined;
      const bytes = kind && (await contentOf(context, file, 'send'));
      return bytes && kind.isText?.(bytes) ? visibleText(bytes) : null;
    },
    async base64(file, _, context) {
      return file.size > LIMITS.textBytes || !context.store.showsFiles
        ? null
        : asBuffer(await contentOf(context, file, 'send')).toString('base64');
    },
    url({ name, sha256, unstored, route }, _, { origin }) {
      const path = unstored ? route : `/files/${sha256}/${encodeURIComponent(posix.basename(name))}`;
      return origin && path ? origin + path : null;
    },
  },
  Revision: {
    title: ({ summary }) => revisionTitle(summary),
    changes: ({ differences }) => describeDifferences(differences),
    change: ({ changeNumber }, _, context) => load.change(context, changeNumber),
    async files({ asset, assetId, number, linesDigest }, _, context) {
      const text = linesDigest && textFileAt(context.db, asset, number);
      if (!text) return load.files(context, { assetId, number });
      const file = textFileFrom(text, { ...asset, revision: number });
      await contentOf(context, file, 'read');
      return [file];
    },
    async parent({ parentAssetId, parentNumber: number }, _, context) {
      const asset = parentAssetId === null ? null : await load.asset(context, parentAssetId);
      if (!asset || !number) return null;
      return { id: idOf(asset) + (asset.kind === gxtFile.assetKind ? '.gxt' : ''), number };
    },
    async diff({ asset, assetId, number, kind, parentAssetId, parentNumber, differences }, _, context) {
      if (asset.kind === gxtFile.assetKind)
        return number > 1 && differences.length > 0
          ? `Binary files a/${asset.name}.gxt and b/${asset.name}.gxt differ\n`
          : null;
      // A mod's first edit of a scene is made to its game's.
      const [fromId, fromNumber] =
        kind === 'EDIT' && parentAssetId && parentNumber
          ? [parentAssetId, parentNumber]
          : [assetId, number - 1];
      if (fromNumber === 0 || !context.store.showsFiles) return null;
      const [before, after] = await Promise.all([
        filesForDiff(context, fromId, fromNumber),
        filesForDiff(context, assetId, number),
      ]);
      return diffOfFiles(before, after);
    },
  },
};
