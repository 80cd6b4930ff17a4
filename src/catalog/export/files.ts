import { InputError } from '../../core/input-error.js';
import { toCsv } from '../../render/csv.js';
import { findAsset, storedFiles, type StoredFile } from '../assets.js';
import { requireCollection } from '../collections.js';
import { currentFiles } from '../current-files.js';
import type { Db } from '../database/store.js';
import { parseId } from '../ids.js';
import { findScenes, scenesById, type SceneRow } from '../look-ups/scenes.js';
import { requireStoredScene } from '../stored-scene.js';
import { outputOf, safeFileName, type Output } from '../../disk/output.js';
import { storedOutput } from './stored-output.js';

async function filesNamedBy(db: Db, id: string): Promise<StoredFile[]> {
  const { collection, name } = parseId(id);
  const kinds = ['SCENE', 'X_FILE', 'GXT'] as const;
  const inCollection = (): StoredFile[] =>
    kinds.flatMap((kind) => [...currentFiles(db, [collection], kind).values()]);
  if (name === '') {
    await requireCollection(db, collection);
    return inCollection();
  }
  const single = findAsset(db, collection, 'SCENE', name)
    ? undefined
    : inCollection().find((file) => file.slot === name);
  if (single) return [single];
  if (/\.(x|ifp|gxt|cut|dat)$/.test(name) && !findAsset(db, collection, 'SCENE', name)) {
    await requireCollection(db, collection);
    const namesake = inCollection().find(({ slot }) => slot.endsWith(`/${name}`));
    const hint = namesake ? ` Did you mean "${collection}/${namesake.slot}"?` : '';
    throw new InputError('NOT_FOUND', `There is no file "${id}".${hint}`);
  }
  const { asset } = await requireStoredScene(db, id);
  return storedFiles(db, asset.id, asset.revision);
}

const baseName = (file: StoredFile): string => file.name.slice(file.name.lastIndexOf('/') + 1);

/** The files of scenes, animation files and collections, under their imported names. */
export async function exportFiles(db: Db, ids: readonly string[]): Promise<Output[]> {
  const files: StoredFile[] = [];
  for (const id of ids) {
    const own = await filesNamedBy(db, id);
    if (own.length === 0)
      throw new InputError('FILE_MISSING', `"${id}" has no files yet. Import them first.`);
    files.push(...own);
  }

  const namesakes = new Map<string, Set<string>>();
  for (const file of files) {
    const key = baseName(file).toLowerCase();
    namesakes.set(key, (namesakes.get(key) ?? new Set<string>()).add(file.name));
  }
  const byPath = new Map<string, { path: string; file: StoredFile }>();
  for (const file of files) {
    // Two .x files of one name keep the folders that told them apart.
    const keepsFolders = (namesakes.get(baseName(file).toLowerCase())?.size ?? 0) > 1;
    const path = (keepsFolders ? file.name : baseName(file))
      .split('/')
      .map((part) => safeFileName(part))
      .join('/');
    const rival = byPath.get(path.toLowerCase());
    if (rival && rival.file.sha256 !== file.sha256) {
      throw new InputError(
        'NAME_TAKEN',
        `Two different files would both be written as "${path}". Export them to separate folders.`,
      );
    }
    byPath.set(path.toLowerCase(), { path, file });
  }
  return [...byPath.values()].map(({ path, file }) => storedOutput(db, path, file));
}

async function scenesNamedBy(db: Db, id: string): Promise<SceneRow[]> {
  const { collection, name } = parseId(id);
  if (name === '')
    return findScenes(db, [{ collection: (await requireCollection(db, collection)).name }], { limit: -1 });
  await requireStoredScene(db, id);
  return scenesById(db, [id]).flatMap((scene) => scene ?? []);
}

/** A cutscene list for each collection named, which a spreadsheet opens and `import` reads back. */
export async function exportLists(db: Db, ids: readonly string[]): Promise<Output[]> {
  const lists = new Map<string, Map<string, SceneRow>>();
  for (const id of ids) {
    const { collection } = parseId(id);
    const list = lists.get(collection) ?? new Map<string, SceneRow>();
    const scenes = await scenesNamedBy(db, id);
    if (scenes.length === 0) throw new InputError('NOT_FOUND', `"${id}" has no scenes to list.`);
    for (const scene of scenes) list.set(scene.name, scene);
    lists.set(collection, list);
  }
  return [...lists].map(([collection, list]) => {
    const rows = [...list.values()].map(({ name, description, mission }) => [name, description, mission]);
    // Without the byte-order mark, Excel takes UTF-8 for the system's code page.
    return outputOf(
      safeFileName(`${collection}.csv`),
      toCsv(['name', 'description', 'mission'], rows, { bom: true }),
    );
  });
}
