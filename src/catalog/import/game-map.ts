import { GAMES, type Game } from '../../core/game.js';
import { MapFolder } from '../../disk/map-folder.js';
import { readMap } from '../../stage/set/read-map.js';
import { listCollections } from '../contents/collections.js';
import { OF_DEMO } from '../contents/game-folders.js';
import { DEMO_MAP_FOLDER } from '../contents/seed.js';
import { markStale } from '../db/sql/indexing.js';
import { insertRows } from '../db/sql/insert-rows.js';
import type { SqlOnly } from '../db/store.js';
import { indexMap } from '../history/indexing/map-index.js';
import { dependentsOf } from '../history/indexing/refresh.js';
import { ensureCollection } from '../history/new-collections.js';
import type { Destination } from './destination.js';
import { gameFoldersIn, rememberFolder } from './game-folders.js';
import type { ImportRun } from './import-run.js';
import type { Plan } from './plan.js';

/** The first map for each collection, among the game folders that an import or a check covers. */
export function mapsIn(plan: Plan): { folder: MapFolder; destination: Destination }[] {
  return gameFoldersIn(plan).flatMap(({ destination, roots }) => {
    const record = GAMES[destination.game].map;
    const folder = record && roots.map((root) => new MapFolder(root, record)).find((each) => each.holdsMap);
    return folder ? [{ folder, destination }] : [];
  });
}

/** The demo's map lies with the program. */
export function indexDemoMap(db: SqlOnly, collectionName: string, game: Game): void {
  const record = GAMES[game].map;
  if (!record) return;
  insertRows(db.sql, 'GameFolder', [{ collectionName, part: 'map', path: OF_DEMO, stamps: '{}' }], 'REPLACE');
  indexMap(db, collectionName, readMap(record, new MapFolder(DEMO_MAP_FOLDER, record)));
}

export function importMaps(run: ImportRun, plan: Plan): void {
  const { tx } = run;
  for (const { folder, destination } of mapsIn(plan)) {
    const collection = ensureCollection(tx, destination.collection, destination);
    const collectionName = collection.name;
    run.collections.add(collectionName);
    run.tally('map');
    // Also for a map that has not changed, since a mod may have come while its folder was away.
    run.mapFolders.set(collectionName, folder.root);
    for (const { name, base } of listCollections(tx))
      if (base === collectionName) tx.change.staleMaps.add(name);
    if (!rememberFolder(run, { collectionName, part: 'map', files: folder, paths: folder.paths })) continue;
    const map = readMap(folder.record, folder);
    indexMap(tx, collectionName, map);
    for (const diagnostic of map.diagnostics)
      run.diagnostics.push({ ...diagnostic, file: folder.labelOf(diagnostic.file ?? '') });
    run.changedIds.add(`${collectionName}/${folder.record.list}`);
    markStale.all(tx, dependentsOf(tx, collection));
  }
}
