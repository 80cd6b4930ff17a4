import type { Asset } from '../catalog/contents/assets.js';
import { sha256Of } from '../catalog/contents/look-ups/index.js';
import { InputError } from '../core/input-error.js';
import type { SceneFile } from '../scenes/scene-file.js';
import type { Context } from './context.js';
import { load } from './loaders.js';
import type { File } from './sources.js';

const MB = 1024 * 1024;
// A few fields could otherwise pull a whole game into memory. Keys and diffs need their files, but send little.
const MOST_BYTES_READ = 320 * MB;
const SENDING_WEIGHT = 5;

/** The file's bytes, counted against the request's allowance: 320 MB read, or 64 MB sent. */
export async function contentOf(
  context: Context,
  file: Pick<File, 'sha256' | 'size' | 'unstored'>,
  use: 'read' | 'send',
): Promise<Uint8Array> {
  context.spent.contentBytes += file.size * (use === 'send' ? SENDING_WEIGHT : 1);
  if (context.spent.contentBytes > MOST_BYTES_READ) {
    const message =
      'One request may carry 64 MB of file contents, or decode 320 MB. Ask for fewer files at a time, or use their urls.';
    throw new InputError('TOO_MUCH_CONTENT', message);
  }
  const bytes = file.unstored ?? (await load.blob(context, file.sha256));
  if (!bytes) throw new InputError('NOT_FOUND', 'The file was removed while this request ran.');
  return bytes;
}

export function fileFrom({ name, slot, bytes }: SceneFile, stored: boolean): File {
  return { name, slot, size: bytes.length, sha256: sha256Of(bytes), unstored: stored ? undefined : bytes };
}

/** The GXT of a text's latest revision, or of an earlier one. With no asset, it is a dry run's. */
export function textFileFrom(file: SceneFile, asset?: Pick<Asset, 'collectionName' | 'revision'>): File {
  const route = asset && `/texts/${asset.collectionName}/${asset.revision}/${encodeURIComponent(file.slot)}`;
  return { ...fileFrom(file, false), route };
}
