import type { Triple } from '../../../animation/model/model.js';
import { type Game, GAMES } from '../../../core/game.js';
import type { MapRecord } from '../../../core/game-maps.js';
import type { Definition } from '../../../formats/ide/read.js';
import type { Door } from '../../../formats/map/ipl.js';
import type { Light } from '../../../formats/map/timecyc.js';
import type { KnownMap } from '../../../scenes/rules/rule.js';
import type { Placement } from '../../../stage/set/map.js';
import type { MapIndex } from '../../../stage/set/setting.js';
import { cellsOfMap, detailsOfMap, mapsOfCollections, modelsOfMap } from '../../db/sql/maps.js';
import type { SqlOnly } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { layersOf } from '../overlay.js';
import { cellsAround, modelsIn, placementsIn, valuesIn } from './cells.js';

/** The type of the fact that holds a scene's `Spot`. */
export const SPOT_FACT = 'spot';

/** A map as the catalog has indexed it. It keeps what it has read, so one serves one request or transaction. */
export class StoredMap implements MapIndex, KnownMap {
  readonly #cells = new Map<number, Placement[]>();
  readonly #models = new Map<number, Definition>();
  #details: ReturnType<typeof detailsOfMap>[number] | undefined;

  constructor(
    private readonly db: SqlOnly,
    readonly game: Game,
    readonly record: MapRecord,
    private readonly row: ReturnType<typeof mapsOfCollections>[number],
  ) {}

  /** How many objects it has. */
  get size(): number {
    return this.row.size;
  }

  get effects(): string[] {
    return JSON.parse(this.row.effects) as string[];
  }

  get timecyc(): Light[] {
    return this.#detail('timecyc') as Light[];
  }

  get doors(): Door[] {
    return this.#detail('doors') as Door[];
  }

  get parents(): Map<string, string> {
    return new Map(this.#detail('parents') as [string, string][]);
  }

  around(points: readonly Triple[], reach: number): Placement[] {
    return this.inCells(cellsAround(points, reach));
  }

  inCells(keys: readonly number[]): Placement[] {
    const unread = keys.filter((key) => !this.#cells.has(key));
    if (unread.length > 0) this.#read(unread);
    return keys.flatMap((key) => this.#cells.get(key) ?? []);
  }

  #read(unread: number[]): void {
    const { db, row } = this;
    for (const key of unread) this.#cells.set(key, []);
    const cells = cellsOfMap(db, row.collectionName, unread).map(({ key, placements }) => ({
      key,
      values: valuesIn(placements),
    }));
    const indexes = [...new Set(cells.flatMap(({ values }) => modelsIn(values)))].filter(
      (index) => !this.#models.has(index),
    );
    for (const { index, hourOn, hourOff, ...model } of modelsOfMap(db, row.collectionName, indexes))
      this.#models.set(index, {
        ...model,
        hours: hourOn === null || hourOff === null ? null : [hourOn, hourOff],
      });
    for (const { key, values } of cells) this.#cells.set(key, placementsIn(values, this.#models));
  }

  #detail(name: 'timecyc' | 'doors' | 'parents'): unknown {
    this.#details ??= detailsOfMap(this.db, this.row.collectionName)[0];
    return JSON.parse(this.#details?.[name] ?? '[]');
  }
}

/** A mod's own map, or else its game's. */
export function mapOf(
  db: SqlOnly,
  collection: Pick<Collection, 'name' | 'base' | 'game'>,
): StoredMap | undefined {
  const { game } = collection;
  const record = game && GAMES[game].map;
  if (!record) return undefined;
  const rows = mapsOfCollections(db, layersOf(collection));
  const row = rows.find(({ collectionName }) => collectionName === collection.name) ?? rows[0];
  return row && new StoredMap(db, game, record, row);
}
