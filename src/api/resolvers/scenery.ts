import {
  listCollections,
  mapModelsAmong,
  mapOf,
  requireCollection,
  SPOT_FACT,
  sceneFacts,
} from '../../catalog/contents/look-ups/index.js';
import { scenesSetWith } from '../../catalog/contents/look-ups/set-uses.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import type { Resolvers } from '../../generated/graphql.js';
import { isRemoved } from '../../scenes/set.js';
import { isInArea } from '../../stage/set/choose.js';
import { extraColoursIn, lightAt } from '../../stage/set/light.js';
import { distanceBetween, matrixOf } from '../../stage/set/map.js';
import { setAt, type Spot } from '../../stage/set/setting.js';
import { tripleOf, vectorOf } from '../../stage/view.js';
import { loader, rowLoader } from '../batching.js';
import { load } from '../loaders.js';

const maps = loader((db, names: string[]) => {
  const collections = listCollections(db);
  return names.map((name) => {
    const collection = collections.find((own) => own.name === name);
    return (collection && mapOf(db, collection)) ?? null;
  });
});
const spots = rowLoader(
  (db, assetIds: number[]) => sceneFacts(db, assetIds, SPOT_FACT),
  ({ assetId }) => assetId,
);

const setUses = loader((db, names: string[]) => {
  const placed = new Set(mapModelsAmong(db, names).map(({ name }) => name));
  return names.map((name) => (placed.has(name) ? scenesSetWith(db, name) : []));
});

function refuseUnless(isValid: boolean, field: string, message: string): void {
  if (!isValid) throw new InputError('INVALID_VALUE', message, { field: [field] });
}

export const sceneryResolvers: Resolvers = {
  Query: {
    placements(_, { collection, near, radius, area }, context) {
      refuseUnless(radius >= 0, 'radius', 'A radius is 0 or more.');
      const point = tripleOf(near);
      return (mapOf(context.db, requireCollection(context.db, collection))?.around([point], radius) ?? [])
        .map((placement) => ({ placement, away: distanceBetween(placement.position, point) }))
        .filter(({ placement, away }) => away <= radius && !placement.isLod && isInArea(placement, area ?? 0))
        .sort((a, b) => a.away - b.away)
        .slice(0, LIMITS.setObjects)
        .map(({ placement }) => placement);
    },
  },
  Collection: { map: ({ name }, _, context) => maps(context, name) },
  GameMap: {
    objectCount: ({ size }) => size,
    extraColours: ({ timecyc, record }) => extraColoursIn(timecyc, record.timecyc),
    doors: ({ doors }) => doors.map((door) => ({ ...door, position: vectorOf(door.position) })),
  },
  ClassicScene: {
    async scenery({ assetId, collectionName }, _, context) {
      const map = await maps(context, collectionName);
      const fact = map && (await spots(context, assetId));
      return map && fact ? { ...(JSON.parse(fact.value) as Spot), map } : null;
    },
  },
  Scenery: {
    placements: (spot) => setAt(spot.map, spot).filter((own) => !own.isLod && !isRemoved(own, spot.removals)),
    light({ map: { timecyc, record }, extraColour, ...spot }, args) {
      const [hour, weather, weathers] = [
        args.hour ?? spot.hour,
        args.weather ?? spot.weather,
        record.timecyc.weathers,
      ];
      refuseUnless(hour >= 0 && hour <= 24, 'hour', 'An hour runs from 0 to 24.');
      const isKnown = args.weather == null || weathers[weather] !== undefined;
      refuseUnless(isKnown, 'weather', `This game's weathers run from 0 to ${weathers.length - 1}.`);
      return lightAt(timecyc, record.timecyc, { hour: hour % 24, weather, extraColour }) ?? null;
    },
  },
  Placement: { matrix: matrixOf, position: ({ position }) => vectorOf(position) },
  Model: {
    async setScenes({ name }, _, context) {
      const uses = await setUses(context, name);
      const scenes = await Promise.all(uses.map(({ assetId }) => load.sceneOfAsset(context, assetId)));
      return scenes.filter((scene) => scene !== null);
    },
  },
};
