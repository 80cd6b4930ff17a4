import { basename } from 'node:path/posix';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { GAMES } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import { ModdedFolder } from '../../../disk/modded-folder.js';
import type { Definition } from '../../../formats/ide/read.js';
import { type GameMap, readMap } from '../../../stage/set/read-map.js';
import { type Collection, findCollection } from '../../contents/collections.js';
import { rememberedFolderOf } from '../../contents/game-folders.js';
import { cellOf, packCell } from '../../contents/map/cells.js';
import { mapFilesOf } from '../../contents/map/mod-files.js';
import { markStale } from '../../db/sql/indexing.js';
import { insertRows } from '../../db/sql/insert-rows.js';
import { deleteMap, mapsOfCollections } from '../../db/sql/maps.js';
import type { Db, SqlOnly } from '../../db/store.js';

/** Replaces the index of a collection's map. */
export function indexMap(db: SqlOnly, collectionName: string, map: GameMap): void {
  const { placements, parents, doors, timecyc, effects } = map;
  const json = JSON.stringify;
  deleteMap(db, collectionName);
  insertRows(db.sql, 'GameMap', [
    {
      collectionName,
      size: placements.length,
      effects: json(effects),
      parents: json([...parents]),
      doors: json(doors),
      timecyc: json(timecyc),
    },
  ]);
  const models = groupBy(placements, ({ model }) => model);
  const indexes = new Map(models.map(([model], index) => [model, index]));
  insertRows(
    db.sql,
    'MapModel',
    models.map(([{ hours, ...model }, own], index) => ({
      ...model,
      collectionName,
      index,
      hourOn: hours?.[0],
      hourOff: hours?.[1],
      cells: json([...new Set(own.map(({ position }) => cellOf(position)))]),
    })),
  );
  const indexOf = (model: Definition): number => indexes.get(model) ?? 0;
  insertRows(
    db.sql,
    'MapCell',
    groupBy(placements, ({ position }) => cellOf(position)).map(([key, own]) => ({
      collectionName,
      key,
      placements: packCell(own, indexOf),
    })),
  );
}

const NOT_LISTED =
  "No list names it, so neither the game nor a set has its objects. Name it on an IPL line of the mod's readme.";

/** A mod has an index of its own while it changes its game's map. Gives the faults of its own files. */
function indexMapOfMod(db: Db, mod: Collection, root: string | undefined): Diagnostic[] {
  const record = mod.game && GAMES[mod.game].map;
  const own = mapFilesOf(db, mod);
  if (mapsOfCollections(db, [mod.name]).length > 0) markStale.all(db, [mod.name]);
  deleteMap(db, mod.name);
  if (!record || !root || own.every(({ path }) => path.endsWith('.txt'))) return [];
  const folder = new ModdedFolder(root, record, own);
  const map = readMap(record, folder);
  indexMap(db, mod.name, map);
  markStale.all(db, [mod.name]);
  // The game asks for some entries only later in its story.
  const entries = new Set(folder.archives.flatMap((archive) => folder.namesIn(archive)));
  const unlisted = folder.unread.filter((path) => path.endsWith('.ipl') && !entries.has(basename(path)));
  return [
    ...map.diagnostics.flatMap(({ file = '', ...fault }) => {
      const path = folder.ownFileAt(file)?.path;
      return path ? [{ ...fault, file: path }] : [];
    }),
    ...unlisted.map((file): Diagnostic => ({
      severity: 'WARNING',
      code: 'MAP_FILE_UNLISTED',
      message: NOT_LISTED,
      file,
    })),
  ].map((fault) => ({ ...fault, file: `${mod.name}/${fault.file}` }));
}

/** Brings these mods' maps up to date, and empties the set. `roots` has the folders of games that are being imported. */
export function indexMapsOfMods(
  db: Db,
  names: Set<string>,
  roots?: ReadonlyMap<string, string>,
): Diagnostic[] {
  const mods = [...names].flatMap((name) => findCollection(db, name) ?? []).filter(({ base }) => base);
  names.clear();
  return mods.flatMap((mod) => {
    const folder = rememberedFolderOf(db, mod, 'map');
    return indexMapOfMod(db, mod, roots?.get(mod.base ?? '') ?? (folder?.isGone ? undefined : folder?.root));
  });
}
