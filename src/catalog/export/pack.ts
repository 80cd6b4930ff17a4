import { outputOf } from '../../disk/output.js';
import type { ImgVersion } from '../../formats/img/directory.js';
import { layOutImg } from '../../formats/img/write.js';
import { isTextFile, type NamedFile } from '../../scenes/scene-file.js';
import { bytesOf, type StoredFile } from '../contents/assets.js';
import type { Db } from '../db/store.js';
import type { ExportedFile } from './format.js';

/** What the game looks for, in the letter case that the user gave it where that is the same name. */
export function entryNameOf({ name, slot }: NamedFile): string {
  return name.toLowerCase() === slot ? name : slot;
}

/** An archive of these entries, with its `.dir` in version 1. Each entry's `name` is used as it is. */
export function packArchive(
  db: Db,
  path: string,
  version: ImgVersion,
  entries: readonly StoredFile[],
  collection: string,
): ExportedFile[] {
  const sized = entries.map((entry) => {
    // The game adds no terminator, so a text that fills its last sector would run on into the next entry.
    const needsNul = isTextFile(entry) && !bytesOf(db, entry).includes(0);
    return { name: entry.name, size: entry.size + Number(needsNul) };
  });
  const { header, dir, paddedSizes, totalSize } = layOutImg(version, sized);

  function* chunks(): Iterable<Uint8Array> {
    yield header;
    for (const [index, entry] of entries.entries()) {
      yield bytesOf(db, entry);
      yield Buffer.alloc((paddedSizes[index] ?? 0) - entry.size);
    }
  }

  const archive = { path, size: totalSize, chunks, collection, files: entries, isArchive: true };
  return dir ? [archive, outputOf(path.replace(/(\.img)?$/i, '.dir'), dir)] : [archive];
}
