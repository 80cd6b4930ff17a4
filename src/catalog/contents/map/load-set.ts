import { modelFromDff } from '../../../animation/model/from-dff.js';
import type { Model } from '../../../animation/model/model.js';
import { CLASSIC } from '../../../formats/classic-cut/records.js';
import { castOf } from '../../../scenes/cast.js';
import { rowsOfKind } from '../../../scenes/records.js';
import { stemOf } from '../../../scenes/scene-file.js';
import type { Scene } from '../../../scenes/scene.js';
import { areasAround, NEAR_REACH } from '../../../stage/set/choose.js';
import { furnish, type Scenery } from '../../../stage/set/scenery.js';
import { setAt, settingOf, spotOf } from '../../../stage/set/setting.js';
import type { Gap, StageSources } from '../../../stage/stage.js';
import type { Db } from '../../db/store.js';
import type { Collection } from '../collections.js';
import { searchOrderOf } from '../overlay.js';
import { storedAreasOf } from '../scene-area.js';
import { dictionariesOf } from '../stage/models.js';
import { mapOf } from './stored-map.js';
import { WorldFiles } from './world-files.js';

/** What a game's map adds to a scene's stage. To `models` it adds the player, and those that only the game's archives have. */
export async function worldOf(
  db: Db,
  collection: Collection,
  scene: Scene,
  models: Map<string, Model>,
): Promise<Pick<StageSources, 'effects' | 'setting' | 'gaps'>> {
  const map = mapOf(db, collection);
  if (!map) return {};
  const files = new WorldFiles(db, collection, map);
  const gaps: Gap[] = [];
  const cast = castOf(scene).map(({ model }) => model);
  const lacking = cast.filter((name) => !models.has(name));
  for (const [name, dictionaries] of await dictionariesOf(db, searchOrderOf(collection), lacking)) {
    const dff = files.dff(name);
    const sought = [...dictionaries.map(stemOf), 'vehicle'];
    if (dff)
      models.set(
        name,
        modelFromDff(
          dff,
          sought.flatMap((own) => files.txd(own) ?? []),
        ),
      );
  }
  const actor = map.record.wardrobe?.actor;
  if (actor && cast.includes(actor)) {
    const player = files.player(gaps);
    // The model of his name is only a skeleton.
    if (player) models.set(actor, player);
    else models.delete(actor);
  }
  const hasEffects = !files.isGone && rowsOfKind(scene, CLASSIC.peffect).length > 0;
  const effects = hasEffects ? files.effects() : undefined;
  const spot =
    files.isGone || map.size === 0
      ? undefined
      : spotOf(scene, map, storedAreasOf(db, collection).get(scene.name));
  return { effects, setting: spot && settingOf(spot, map), gaps: [...files.gaps, ...gaps] };
}

/** The player in his clothes, if that is whose name this is. */
export function playerCalled(db: Db, collection: Collection, name: string): Model | undefined {
  const map = mapOf(db, collection);
  return map?.record.wardrobe?.actor === name ? new WorldFiles(db, collection, map).player([]) : undefined;
}

/** A scene's set with its models and textures, in its own area unless another is given. */
export function sceneryOf(db: Db, collection: Collection, scene: Scene, area?: number): Scenery | undefined {
  const map = mapOf(db, collection);
  const spot = map && spotOf(scene, map, storedAreasOf(db, collection).get(scene.name));
  const origin = spot?.points[0];
  if (!map || !spot || !origin) return undefined;
  const shown = area ?? spot.area;
  const files = new WorldFiles(db, collection, map);
  const { gaps, ...furnished } = furnish(
    files.isGone ? [] : setAt(map, { ...spot, area: shown }),
    files,
    map.parents,
  );
  const areas = [
    ...new Set([shown, spot.area, ...areasAround(map.around([origin], NEAR_REACH), origin)]),
  ].sort((a, b) => a - b);
  return { ...furnished, origin, area: shown, areas, gaps: [...files.gaps, ...gaps] };
}
