import { outputOf } from '../../disk/output.js';
import type { ImgVersion } from '../../formats/img/directory.js';
import { layOutImg } from '../../formats/img/write.js';
import { isTextFile, type NamedFile, type SceneFile } from '../../scenes/scene-file.js';
import type { StoredFile } from '../contents/assets.js';
import { readBlob, sha256Of } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import type { ExportedFile } from './format.js';

/** What the game looks for, in the letter case that the user gave it where that is the same name. */
export function entryNameOf({ name, slot }: NamedFile): string {
  return name.toLowerCase() === slot ? name : slot;
}

/** An archive of these entries, with its `.dir` in version 1. Each entry's `name` is used as it is. */
export function packArchive(
  { sql }: Db,
  path: string,
  version: ImgVersion,
  entries: readonly (StoredFile | SceneFile)[],
  collection: string,
): ExportedFile[] {
  const bytesOf = (entry: StoredFile | SceneFile): Uint8Array =>
    'bytes' in entry ? entry.bytes : readBlob(sql, entry.sha256);
  const sizeOf = (entry: StoredFile | SceneFile): number =>
    'bytes' in entry ? entry.bytes.length : entry.size;
  const sized = entries.map((entry) => {
    // The game adds no terminator, so a text that fills its last sector would run on into the next entry.
    const needsNul = isTextFile(entry) && !bytesOf(entry).includes(0);
    return { name: entry.name, size: sizeOf(entry) + Number(needsNul) };
  });
  const { header, dir, paddedSizes, totalSize } = layOutImg(version, sized);

  function* chunks(): Iterable<Uint8Array> {
    yield header;
    for (const [index, entry] of entries.entries()) {
      yield bytesOf(entry);
      yield Buffer.alloc((paddedSizes[index] ?? 0) - sizeOf(entry));
    }
  }

  function* hashes(): Iterable<[string, string]> {
    for (const [index, entry] of entries.entries()) {
      // Only version 3 states an entry's size more finely than in sectors.
      const size = (version === 3 ? sized[index]?.size : paddedSizes[index]) ?? 0;
      yield [
        entry.name,
        'sha256' in entry && !('bytes' in entry) && entry.size === size
          ? entry.sha256
          : sha256Of(Buffer.concat([bytesOf(entry)], size)),
      ];
    }
  }

  const archive = { path, size: totalSize, chunks, collection, entries: hashes };
  return dir ? [archive, outputOf(path.replace(/(\.img)?$/i, '.dir'), dir)] : [archive];
}
