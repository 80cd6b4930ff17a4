import { mapModelNames } from '../../db/sql/maps.js';
import {
  castOrHeldModelsContaining,
  modelsContaining,
  modelsOfCollectionsContaining,
} from '../../db/sql/searches.js';
import type { SqlOnly } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { layersOf } from '../overlay.js';
import type { PageRequest } from './page.js';

export const findMapModels = (db: SqlOnly): string[] => mapModelNames(db).map(({ name }) => name);

export function findModels(
  db: SqlOnly,
  nameContains: string,
  { limit, after = '' }: PageRequest,
  includeUnused = false,
  collection?: Collection,
): string[] {
  if (collection) {
    const layers = layersOf(collection);
    return modelsOfCollectionsContaining(
      db,
      layers,
      Number(includeUnused),
      layers,
      nameContains.toLowerCase(),
      after,
      limit,
    ).map(({ name }) => name);
  }
  const containing = includeUnused ? castOrHeldModelsContaining : modelsContaining;
  return containing(db, nameContains.toLowerCase(), after, limit).map(({ name }) => name);
}
