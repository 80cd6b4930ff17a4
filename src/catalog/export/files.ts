import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { gxtFile } from '../../kinds/gxt.js';
import { kindsPromisedBy, STANDALONE_KINDS } from '../../kinds/index.js';
import type { NamedFile, SceneFile } from '../../scenes/scene-file.js';
import { findAsset, SCENE_KIND, type StoredFile, storedFiles } from '../contents/assets.js';
import { sha256Of } from '../db/blobs.js';
import { requireCollection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { parseId } from '../contents/ids.js';
import { overlayOf } from '../contents/overlay.js';
import { textsHeldBy } from '../db/sql/assets.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import { textFileAt } from '../contents/text/game-text.js';
import { type ExportFormat, fileOutput } from './format.js';

type OwnFile = (StoredFile | SceneFile) & { collection: string };

/** The files that a collection holds itself. A text with lines of its own is put together. */
async function filesOfCollection(
  db: Db,
  collection: string,
  wanted: (slot: string) => boolean,
): Promise<OwnFile[]> {
  const kinds = [SCENE_KIND, ...STANDALONE_KINDS.flatMap((kind) => (kind.condense ? [] : [kind.assetKind]))];
  const files = new Map<string, OwnFile>(kinds.flatMap((kind) => [...overlayOf(db, [collection], kind)]));
  for (const { language, revision, linesDigest } of textsHeldBy(db, [collection])) {
    const asset = findAsset(db, collection, gxtFile.assetKind, language);
    const file = asset && linesDigest && wanted(`${language}.gxt`) && (await textFileAt(db, asset, revision));
    if (file) files.set(file.slot, { ...file, collection });
  }
  return [...files.values()].filter(({ slot }) => wanted(slot));
}

async function filesNamedBy(db: Db, id: string): Promise<OwnFile[]> {
  const { collection, name } = parseId(id);
  if (name === '') return filesOfCollection(db, (await requireCollection(db, collection)).name, () => true);
  if (!findAsset(db, collection, SCENE_KIND, name) && kindsPromisedBy(name).length > 0) {
    await requireCollection(db, collection);
    if (kindsPromisedBy(name).some((kind) => kind.use === 'standalone' && kind.condense !== undefined))
      throw new InputError(
        'FILE_MISSING',
        `The catalog keeps only an outline of a file such as "${name}", so it cannot give it back.`,
      );
    const namesakes = await filesOfCollection(db, collection, (slot) => `/${slot}`.endsWith(`/${name}`));
    const single = namesakes.find(({ slot }) => slot === name);
    if (single) return [single];
    const hint = namesakes[0] ? ` Did you mean "${collection}/${namesakes[0].slot}"?` : '';
    throw new InputError('NOT_FOUND', `There is no file "${id}".${hint}`);
  }
  const { asset } = await requireStoredScene(db, id, { evenInherited: true });
  return storedFiles(db, asset.id, asset.revision).map((file) => ({ ...file, collection }));
}

const baseName = (file: NamedFile): string => file.name.slice(file.name.lastIndexOf('/') + 1);
const hashOf = (file: OwnFile): string => ('bytes' in file ? sha256Of(file.bytes) : file.sha256);

/** The files of scenes, animation files and collections, under their imported names. */
export const filesFormat: ExportFormat = {
  isFolder: true,
  async export(db, ids) {
    const files: OwnFile[] = [];
    for (const id of ids) {
      const own = await filesNamedBy(db, id);
      if (own.length === 0)
        throw new InputError('FILE_MISSING', `"${id}" has no files yet. Import them first.`);
      files.push(...own);
    }
    const namesakes = new Map(groupBy(files, (file) => baseName(file).toLowerCase()));
    const byPath = new Map<string, { path: string; file: OwnFile }>();
    for (const file of files) {
      // Two .x files of one name keep the folders that told them apart.
      const keepsFolders = namesakes
        .get(baseName(file).toLowerCase())
        ?.some(({ name }) => name !== file.name);
      const path = (keepsFolders ? file.name : baseName(file))
        .split('/')
        .map((part) => safeFileName(part))
        .join('/');
      const rival = byPath.get(path.toLowerCase());
      if (rival && hashOf(rival.file) !== hashOf(file))
        throw new InputError(
          'NAME_TAKEN',
          `Two different files would both be written as "${path}". Export them to separate folders.`,
        );
      byPath.set(path.toLowerCase(), { path, file });
    }
    return {
      outputs: Array.from(byPath.values(), ({ path, file }) => fileOutput(db, path, file, file.collection)),
    };
  },
};
