import { groupBy } from '../../../core/group-by.js';
import { isRemoved } from '../../../scenes/set.js';
import { chooseSet } from '../../../stage/set/choose.js';
import { setAt, type Spot } from '../../../stage/set/setting.js';
import { mapModelsNamed, spotsOnMap } from '../../db/sql/maps.js';
import type { SqlOnly } from '../../db/store.js';
import { mapOf, SPOT_FACT } from '../map/stored-map.js';

export type SetUse = Omit<ReturnType<typeof spotsOnMap>[number], 'value'>;

/** The scenes whose sets hold a model of the map, at some hour, and do not remove it. */
export function scenesSetWith(db: SqlOnly, name: string): SetUse[] {
  return groupBy(mapModelsNamed(db, name), ({ collectionName }) => collectionName).flatMap(
    ([collectionName, models]) => {
      const map = mapOf(db, { name: collectionName, base: null, game: models[0]?.game ?? null });
      if (!map) return [];
      const cells = new Set(models.flatMap((model) => JSON.parse(model.cells) as number[]));
      const objects = map.inCells([...cells]).filter(({ model }) => model.name === name);
      return spotsOnMap(db, SPOT_FACT, collectionName).flatMap(({ value, ...scene }) => {
        const spot = JSON.parse(value) as Spot;
        const inReach = chooseSet(objects, spot.points, spot.area);
        // Only the whole set tells whether a LOD is needed.
        const set = inReach.some(({ isLod }) => isLod) ? setAt(map, spot) : inReach;
        const isShown = set.some((own) => own.model.name === name && !isRemoved(own, spot.removals));
        return isShown ? [scene] : [];
      });
    },
  );
}
