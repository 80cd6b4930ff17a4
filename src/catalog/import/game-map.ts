import { type Game, GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { MapFolder } from '../../disk/map-folder.js';
import type { Definition } from '../../formats/ide/read.js';
import { type GameMap, readMap } from '../../stage/set/read-map.js';
import { OF_DEMO } from '../contents/game-folders.js';
import { cellOf, packCell } from '../contents/map/cells.js';
import { DEMO_MAP_FOLDER } from '../contents/seed.js';
import { markStale } from '../db/sql/indexing.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { deleteMap } from '../db/sql/maps.js';
import type { SqlOnly } from '../db/store.js';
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

/** Replaces the index of a collection's map. */
function indexMap(db: SqlOnly, collectionName: string, map: GameMap): void {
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
    if (!rememberFolder(run, { collectionName, part: 'map', files: folder, paths: folder.paths })) continue;
    const map = readMap(folder.record, folder);
    indexMap(tx, collectionName, map);
    for (const diagnostic of map.diagnostics)
      run.diagnostics.push({ ...diagnostic, file: folder.labelOf(diagnostic.file ?? '') });
    run.changedIds.add(`${collectionName}/${folder.record.list}`);
    markStale.all(tx, dependentsOf(tx, collection));
  }
}
