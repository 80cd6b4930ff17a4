import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { safeFileName } from '../../disk/output.js';
import { isWad } from '../../formats/wad/read.js';
import { kindsPromisedBy, standaloneKindOf } from '../../kinds/index.js';
import { Merger } from '../../scenes/merge/three-way.js';
import type { NamedFile } from '../../scenes/scene-file.js';
import {
  bytesOf,
  findAsset,
  ownFileOf,
  PLAIN_KIND,
  SCENE_KIND,
  storedFiles,
  type OwnFile,
  type StoredFile,
} from '../contents/assets.js';
import { requireCollection, type Collection } from '../contents/collections.js';
import { refuseGameConflicts } from '../contents/game-conflict.js';
import { parseId } from '../contents/ids.js';
import { layOver } from '../contents/laid-over.js';
import { splitModPath } from '../contents/mod-paths.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import { fileOfText } from '../contents/text/game-text.js';
import type { Db } from '../db/store.js';
import { pathOf } from '../mods/file-parts.js';
import type { Part } from '../mods/part.js';
import { partsHeldBy } from '../mods/parts.js';
import { textOfPart } from '../mods/text-parts.js';
import { fileOutput, type ExportFormat } from './format.js';

type CollectionFile = StoredFile & { collection: string };

/** A mod's own files of a scene, laid over today's game. */
function ownFilesOfScene(
  db: Db,
  collection: Collection,
  name: string,
  own: readonly OwnFile[],
): StoredFile[] {
  const merger = new Merger();
  const files = layOver(db, collection, name, own, merger).slice(0, own.length);
  refuseGameConflicts(collection, merger.conflicts);
  return files;
}

function filesOfPart(db: Db, collection: Collection, part: Part): StoredFile[] {
  if (part.type === 'scene') return ownFilesOfScene(db, collection, part.name, part.files);
  if (part.type === 'text') {
    const text = part.lines.length > 0 && textOfPart(db, collection, part);
    return text ? [ownFileOf(fileOfText(db, text))] : part.file ? [part.file] : [];
  }
  if (part.type === 'value' || (standaloneKindOf(part.assetKind)?.condense && !isWad(bytesOf(db, part.file))))
    return [];
  const { below } = splitModPath(pathOf(part));
  return [
    part.assetKind === PLAIN_KIND ? { ...part.file, name: below, slot: below.toLowerCase() } : part.file,
  ];
}

/** The files that a collection holds itself. A text with lines of its own is put together. */
function filesOfCollection(db: Db, name: string, wanted: (slot: string) => boolean): CollectionFile[] {
  const collection = requireCollection(db, name);
  return partsHeldBy(db, collection)
    .filter((part) => part.type !== 'scene' || part.files.some(({ slot }) => wanted(slot)))
    .flatMap((part) => filesOfPart(db, collection, part))
    .filter(({ slot }) => wanted(slot))
    .map((file) => ({ ...file, collection: collection.name }));
}

function filesNamedBy(db: Db, id: string): CollectionFile[] {
  const { collection, name } = parseId(id);
  if (name === '') return filesOfCollection(db, collection, () => true);
  if (!findAsset(db, collection, SCENE_KIND, name) && name.includes('.')) {
    const namesakes = filesOfCollection(db, collection, (slot) => `/${slot}`.endsWith(`/${name}`));
    const single = namesakes.find(({ slot }) => slot === name);
    if (single) return [single];
    if (kindsPromisedBy(name).some((kind) => kind.use === 'standalone' && kind.condense !== undefined))
      throw new InputError(
        'FILE_MISSING',
        `"${name}" cannot be exported, because the catalog keeps only what it needs of such a file. Take it from the game instead.`,
      );
    const hint = namesakes[0] ? ` Did you mean "${collection}/${namesakes[0].slot}"?` : '';
    throw new InputError('NOT_FOUND', `There is no file "${id}".${hint}`);
  }
  const { asset, collection: holder } = requireStoredScene(db, id, { evenInherited: true });
  const files = ownFilesOfScene(db, holder, asset.name, storedFiles(db, asset.id, asset.revision));
  return files.map((file) => ({ ...file, collection }));
}

const baseName = (file: NamedFile): string => file.name.slice(file.name.lastIndexOf('/') + 1);

/** The files of scenes, animation files and collections, under their imported names. */
export const filesFormat: ExportFormat = {
  isFolder: true,
  export(db, ids) {
    const files: CollectionFile[] = [];
    for (const id of ids) {
      const own = filesNamedBy(db, id);
      if (own.length === 0)
        throw new InputError('FILE_MISSING', `"${id}" has no files yet. Import them first.`);
      files.push(...own);
    }
    const namesakes = new Map(groupBy(files, (file) => baseName(file).toLowerCase()));
    const byPath = new Map<string, { path: string; file: CollectionFile }>();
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
      if (rival && rival.file.sha256 !== file.sha256)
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
