import { type Game, GAMES } from '../core/game.js';
import type { Vec3 } from '../formats/records/fields.js';
import { type Zone, zoneAt } from '../formats/zon/read.js';
import type { SceneScript } from './script.js';

export interface Place {
  position: Vec3;
  /** The GXT key of the zone's name. */
  zoneKey: string | null;
  isInterior: boolean;
}

/** San Andreas hangs its interiors above every zone, and not always above their doors. */
export const HIGHEST_OUTDOORS = 900;
/** It sets each date's offset itself, so their `.cut` files tell no place. */
const DATE_SCRIPT = 'GFDATE';

export function placeOfScene(
  game: Game,
  position: Vec3 | null,
  zones: readonly Zone[],
  script?: SceneScript,
): Place | null {
  const [load] = script?.loads ?? [];
  if (!position || load?.script === DATE_SCRIPT) return null;
  const zoneKey = zoneAt(zones, position)?.key ?? null;
  // Vice City's interiors stand inside their buildings, so only the script tells them.
  const isInterior =
    GAMES[game].interiors === 'area'
      ? Boolean(load?.area)
      : zoneKey === null && position.z > HIGHEST_OUTDOORS;
  return { position, zoneKey, isInterior };
}
