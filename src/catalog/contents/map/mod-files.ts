import { LIMITS, refuseOversize } from '../../../core/limits.js';
import type { ModFile } from '../../../disk/modded-folder.js';
import { bearsOnMap } from '../../../kinds/map-files.js';
import { ideFile } from '../../../kinds/models.js';
import { readBlob } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { PLAIN_KIND } from '../assets.js';
import type { Collection } from '../collections.js';
import { modPathOf, splitModPath } from '../mod-paths.js';
import { overlayOf } from '../overlay.js';

/** Mod Loader takes no longer text for a readme. */
const LONGEST_README = 60_000;

/** What a mod lays over its game's map, besides models and textures. None for a game. */
export function mapFilesOf(db: Db, { name, base }: Collection): ModFile[] {
  return (base ? [PLAIN_KIND, ideFile.assetKind] : []).flatMap((kind) =>
    [...overlayOf(db, [name], kind).values()].flatMap((file) => {
      const { area, below: path } = splitModPath(modPathOf(kind, file).toLowerCase());
      if (area !== 'mod' || !bearsOnMap(path) || (path.endsWith('.txt') && file.size > LONGEST_README))
        return [];
      const read = (): Uint8Array => {
        refuseOversize(file.size, LIMITS.modelBytes, 'a file of a map');
        return readBlob(db.sql, file.sha256);
      };
      return [{ path, read }];
    }),
  );
}
