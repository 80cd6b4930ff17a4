import { posix } from 'node:path';
import { LIMITS } from '../../core/limits.js';
import { asBuffer } from '../../kinds/codecs.js';
import { visibleText } from '../../formats/text/text-file.js';
import type { Resolvers } from '../../generated/graphql.js';
import { diffOfFiles } from '../../scenes/compare/unified-diff.js';
import { isTextFile, roleOf, type SceneFile } from '../../scenes/scene-file.js';
import { pageSize } from '../connection.js';
import type { Context } from '../context.js';
import { contentOf } from '../file-contents.js';
import { load } from '../loaders.js';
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

/** A diff only tells whether two binary files differ, so their hashes stand in for their bytes. */
async function forDiff(context: Context, file: File): Promise<SceneFile> {
  return {
    ...file,
    bytes: isTextFile(file) ? await contentOf(context, file, 'read') : Buffer.from(file.sha256),
  };
}

async function filesForDiff(context: Context, assetId: number, number: number): Promise<SceneFile[]> {
  return Promise.all((await load.files(context, { assetId, number })).map((file) => forDiff(context, file)));
}

export const fileResolvers: Resolvers = {
  File: {
    name: (file) => posix.basename(file.name),
    async text(file, _, context) {
      const isX = roleOf(file) === 'x';
      if (file.size > LIMITS.textBytes || !(isX || isTextFile(file))) return null;
      const bytes = await contentOf(context, file, 'send');
      return !isX || asBuffer(bytes).subarray(8, 16).includes('txt ') ? visibleText(bytes) : null;
    },
    async base64(file, _, context) {
      return file.size > LIMITS.textBytes
        ? null
        : asBuffer(await contentOf(context, file, 'send')).toString('base64');
    },
    url: ({ name, sha256, unstored }, _, { origin }) =>
      origin && !unstored ? `${origin}/files/${sha256}/${encodeURIComponent(posix.basename(name))}` : null,
  },
  Revision: {
    files: ({ assetId, number }, _, context) => load.files(context, { assetId, number }),
    async diff({ assetId, number }, _, context) {
      if (number === 1) return null;
      const [before, after] = await Promise.all([
        filesForDiff(context, assetId, number - 1),
        filesForDiff(context, assetId, number),
      ]);
      return diffOfFiles(before, after);
    },
  },
};
