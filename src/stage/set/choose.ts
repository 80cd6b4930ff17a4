import type { Triple } from '../../animation/model/model.js';
import { type Game, GAMES } from '../../core/game.js';
import { KEY_LAYOUTS, keyOffset, INT16_STEPS } from '../../formats/ifp/key-layout.js';
import { float32At, int16At } from '../../formats/binary/bytes.js';
import type { IfpTrack } from '../../formats/ifp/package.js';
import { isNumber } from '../../formats/map/rows.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { castOf } from '../../scenes/cast.js';
import { HIGHEST_OUTDOORS } from '../../scenes/place.js';
import { fileOf, type Scene } from '../../scenes/scene.js';
import { isRemoved, type Removal } from '../../scenes/set.js';
import { tripleOf } from '../view.js';
import { distanceBetween, LOD_DISTANCE, nearestTo, type Placement } from './map.js';

/** Its objects show in every area. */
const EVERY_AREA = 13;
const MARGIN = 30;
/** No object is in a set from farther away than these. */
export const [NEAR_REACH, FAR_REACH] = [LOD_DISTANCE + MARGIN, 800];
/** A model that is drawn no farther than this is never seen. */
const INVISIBLE = 2;
/** An actor's path has a point whenever they have gone this far. */
const STRIDE = 4;
const MOST_POINTS = 500;

export const isInArea = ({ area }: Placement, shown: number): boolean =>
  area === shown || area === EVERY_AREA;

function showsAt({ hours }: Pick<Placement['model'], 'hours'>, hour: number): boolean {
  if (!hours) return true;
  const [on, off] = hours;
  return on > off ? hour >= on || hour < off : hour >= on && hour < off;
}

export const isShown = (
  placement: Placement,
  { hour, removals }: { hour: number; removals: Removal[] },
): boolean => showsAt(placement.model, hour) && !isRemoved(placement, removals);

function* pathOf(ifp: Uint8Array, track: IfpTrack): Iterable<Triple> {
  const { position, int16 } = KEY_LAYOUTS[track.keyType];
  let last: Triple | undefined;
  for (let key = 0; position !== undefined && key < track.keyCount; key++) {
    const at = keyOffset(track, key) + position;
    const along = (axis: number): number =>
      int16 ? int16At(ifp, at + 2 * axis) / INT16_STEPS.position : float32At(ifp, at + 4 * axis);
    const point: Triple = [along(0), along(1), along(2)];
    if (!last || distanceBetween(last, point) >= STRIDE) yield (last = point);
  }
}

/** The places from which a scene's set is chosen: its offset first, then its camera's keys and its actors' paths. */
export function pointsOf(scene: Scene, { x, y, z }: Vec3): Triple[] {
  const played = new Set(
    castOf(scene).flatMap(({ animations }) => animations.map(({ name }) => name.toLowerCase())),
  );
  const ifp = fileOf(scene, 'ifp')?.bytes ?? new Uint8Array();
  const paths = (scene.ifp?.animations ?? []).flatMap(({ name, tracks: [root] }) =>
    root && played.has(name.toLowerCase()) ? [...pathOf(ifp, root)] : [],
  );
  const keys = (scene.camera?.keys.position ?? []).map(({ value }) => tripleOf(value as Vec3));
  const all = [[0, 0, 0] as Triple, ...keys, ...paths].filter((point) => point.every(isNumber));
  const step = Math.ceil(all.length / MOST_POINTS);
  return all
    .filter((_, index) => index % step === 0)
    .map((point) => [x + point[0], y + point[1], z + point[2]]);
}

/** For a scene whose script names no area. `around` gives the map's objects near a point. */
export function guessArea(game: Game, offset: Triple, around: (point: Triple) => Placement[]): number {
  if (GAMES[game].map?.rows !== 'linked' || offset[2] <= HIGHEST_OUTDOORS) return 0;
  return (
    nearestTo(
      offset,
      around(offset).filter(({ area }) => area !== EVERY_AREA),
    )?.area ?? 0
  );
}

/** Outdoors, and those that have an object near a point. */
export function areasAround(around: readonly Placement[], point: Triple): number[] {
  const near = around.filter(({ position }) => distanceBetween(position, point) < NEAR_REACH);
  return [0, ...near.flatMap(({ area }) => (area === EVERY_AREA ? [] : [area]))];
}

/** What the game would draw from any of these points, at any hour. The nearest come first. */
export function chooseSet(
  candidates: readonly Placement[],
  points: readonly Triple[],
  area: number,
): Placement[] {
  const inReach = candidates
    .filter((placement) => isInArea(placement, area) && placement.model.distance >= INVISIBLE)
    .map((placement) => ({
      placement,
      away: points.reduce(
        (least, point) => Math.min(least, distanceBetween(point, placement.position)),
        Infinity,
      ),
    }))
    .filter(({ placement: { isLod, model }, away }) =>
      isLod
        ? away < Math.min(model.distance, FAR_REACH)
        : away < Math.min(model.distance + MARGIN, NEAR_REACH),
    )
    .sort((a, b) => a.away - b.away || a.placement.number - b.placement.number)
    .map(({ placement }) => placement);
  const replaced = new Set(inReach.map(({ isLod, lod }) => (isLod ? -1 : lod)));
  return inReach.filter(({ number }) => !replaced.has(number));
}
