// Text that lies over the GXTs in every language, as that of an .fxt does.
import type { Gxt } from '../../../formats/gxt/document.js';
import { findString } from '../../../formats/gxt/look-up.js';
import { gxtFile } from '../../../kinds/gxt.js';
import { STANDALONE_KINDS } from '../../../kinds/index.js';
import type { FileText } from '../../../kinds/kind.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { requireCollection, type Collection } from '../collections.js';
import { installedPathOf } from '../mod-paths.js';
import { layersOf, overlayOf, type HeldFile } from '../overlay.js';
import { cachedText } from './own-text.js';

export interface LooseText extends FileText {
  file: HeldFile;
}

export interface Override {
  file: HeldFile;
  codes: number[];
}

/** A mod's own come before its game's. */
export function looseTextsOf(db: Db, collection: Collection): LooseText[] {
  return STANDALONE_KINDS.filter((kind) => kind.textOf && kind !== gxtFile).flatMap((kind) =>
    [...overlayOf(db, layersOf(collection), kind.assetKind).values()]
      .sort((a, b) => Number(b.collection === collection.name) - Number(a.collection === collection.name))
      .map((file) => {
        const { assetName, sha256 } = file;
        const path = installedPathOf(requireCollection(db, file.collection), kind.assetKind, file);
        const reading = { assetName, game: collection.game, path };
        const read = (): Gxt =>
          (kind.textOf?.(kind.read(readBlob(db.sql, sha256), reading), reading) as FileText).gxt;
        return { file, language: null, gxt: cachedText(`${kind.assetKind} ${sha256} ${path}`, read) };
      }),
  );
}

/** The words that the game shows for a key in place of a GXT's. */
export function overrideIn(texts: readonly LooseText[], key: string): Override | undefined {
  for (const { file, gxt } of texts) {
    const [found] = findString(gxt, key);
    if (found) return { file, codes: found.codes };
  }
}
