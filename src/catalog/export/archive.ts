import { isClassic } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { baseNameOf } from '../../disk/source.js';
import type { ImgVersion } from '../../formats/img/directory.js';
import { lastArchiveOf } from '../contents/archives.js';
import type { Collection } from '../contents/collections.js';
import { layersOf } from '../contents/overlay.js';
import type { Db } from '../db/store.js';
import { extraEntriesOf, modContentsOf } from './contents.js';
import { currentEntries } from './entries.js';
import { soleCollectionOf, type Export, type ExportFormat } from './format.js';
import { shipped } from './label.js';
import { packArchive } from './pack.js';

export function noArchive({ name, base, demo }: Collection): InputError {
  const advice = demo
    ? 'The demo is not part of a game, so export it as files.'
    : `Import the game's folder, or its cuts.img, into "${base ?? name}" first.`;
  const message = `The game's whole cuts.img has not been imported. An archive with only these scenes would hide all the others from the game. ${advice}`;
  return new InputError('NO_ARCHIVE', message);
}

/** Rebuilds the archive last imported into a collection or, for a mod with none, into its game's. */
export const archiveFormat: ExportFormat = {
  export: (db, ids) => exportArchive(db, soleCollectionOf(db, ids)),
};

function exportArchive(db: Db, collection: Collection): Export {
  if (!collection.game) {
    throw new InputError(
      'WRONG_GAME',
      `"${collection.name}" holds .x files, which have no archive. Export it as files.`,
    );
  }
  if (!isClassic(collection.game)) {
    const message =
      'A GTA IV archive cannot be rebuilt, because the catalog lacks its .wad files. Export it as a mod, or as files.';
    throw new InputError('WRONG_GAME', message);
  }
  const archive = lastArchiveOf(db, layersOf(collection), ['CUTSCENES', 'OTHER']);
  if (!archive) throw noArchive(collection);
  const contents = modContentsOf(db, collection);
  const extras = extraEntriesOf(contents);
  const entries = currentEntries(db, collection, archive, extras);
  return {
    outputs: packArchive(
      db,
      safeFileName(baseNameOf(archive)),
      archive.version as ImgVersion,
      entries,
      collection.name,
    ),
    exchanges: shipped(db, collection, [...contents.sceneFiles, ...extras]),
  };
}
