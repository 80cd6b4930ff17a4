import type { ImgVersion } from '../../formats/img/directory.js';
import { layOutImg } from '../../formats/img/write.js';
import { isTextFile } from '../../scenes/scene-file.js';
import type { StoredFile } from '../assets.js';
import { readBlob } from '../blobs.js';
import type { Db } from '../database/store.js';
import { outputOf, type Output } from '../../disk/output.js';

/** What the game looks for, in the letter case that the user gave it where that is the same name. */
export function entryNameOf({ name, slot }: StoredFile): string {
  return name.toLowerCase() === slot ? name : slot;
}

/** An archive of these entries, with its `.dir` in version 1. Each entry's `name` is used as it is. */
export function packArchive(
  { sql }: Db,
  path: string,
  version: ImgVersion,
  entries: readonly StoredFile[],
): Output[] {
  const sized = entries.map((entry) => {
    // The game adds no terminator, so a text that fills its last sector would run on into the next entry.
    const needsNul = isTextFile(entry) && !readBlob(sql, entry.sha256).includes(0);
    return { name: entry.name, size: entry.size + Number(needsNul) };
  });
  const { header, dir, paddedSizes, totalSize } = layOutImg(version, sized);

  function* chunks(): Iterable<Uint8Array> {
    yield header;
    for (const [index, { sha256, size }] of entries.entries()) {
      yield readBlob(sql, sha256);
      yield Buffer.alloc((paddedSizes[index] ?? size) - size);
    }
  }
  const archive = { path, size: totalSize, chunks };
  return dir ? [archive, outputOf(path.replace(/(\.img)?$/i, '.dir'), dir)] : [archive];
}
