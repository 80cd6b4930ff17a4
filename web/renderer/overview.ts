import { Box3, Vector3 } from 'three';
import { posedVertices } from '../../src/animation/model/pose.js';
import type { Vec3 } from '../../src/formats/records/fields.js';
import { focusAt } from '../../src/stage/focus.js';
import { frontOf } from '../../src/stage/portrait.js';
import { posesAt, positionOf } from '../../src/stage/poses.js';
import type { Stage } from '../../src/stage/stage.js';

/** As a `.dat` has it: before the scene's offset. */
export interface FreeView {
  position: Vec3;
  target: Vec3;
}

/** Horizontal, in degrees. */
export const FREE_FOV = 60;
/** Actors farther than this from the subject are somewhere else, or parked. */
const NEARBY = 12;

function boundsOfModels(stage: Stage, timeMs: number): Box3 {
  const bounds = new Box3();
  for (const { actor, bones, origin } of posesAt(stage, timeMs))
    for (const mesh of actor.model.meshes)
      bounds.union(new Box3().setFromArray(posedVertices(mesh, bones, origin)));
  return bounds;
}

function boundsOfShot(stage: Stage, timeMs: number): Box3 {
  const focus = new Vector3().copy(focusAt(stage, timeMs));
  const places = posesAt(stage, timeMs)
    .map(positionOf)
    .filter((place) => focus.distanceTo(place) < NEARBY);
  const points = [focus, ...places, stage.camera.viewAt(timeMs)?.position ?? focus];
  return new Box3()
    .setFromPoints(points.map((point) => new Vector3().copy(point).sub(stage.origin)))
    .expandByScalar(stage.camera.source ? 0.7 : 1.3);
}

/** A first free view. `scale` is a power of ten that suits the grid to a model that is not in metres. */
export function overviewOf(stage: Stage, timeMs: number): { view: FreeView; scale: number } {
  const isModel = stage.game === null;
  const bounds = isModel ? boundsOfModels(stage, timeMs) : boundsOfShot(stage, timeMs);
  const target = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3()).length() || 2;
  // Anything but a person is taken to face +Y.
  const front = posesAt(stage, timeMs).map(frontOf)[0] ?? { x: 0, y: 1 };
  const { x, y } = isModel
    ? { x: -front.x, y: -front.y }
    : (stage.camera.viewAt(timeMs)?.forward ?? { x: 0, y: 1 });
  // From behind the camera and to one side, so that both it and its subject show.
  const heading = Math.atan2(-y, -x) + (isModel ? 0.5 : 0.9);
  const away = new Vector3(Math.cos(heading), Math.sin(heading), isModel ? 0.25 : 0.55).setLength(
    size * (isModel ? 1.7 : 1.25),
  );
  const scale = isModel && (size > 20 || size < 0.1) ? 10 ** Math.round(Math.log10(size / 3)) : 1;
  return { view: { position: away.add(target), target }, scale };
}

/** Whether the scene goes to another location between two moments, which would leave the free view with nothing to see. */
export function changesPlace(stage: Stage, fromMs: number, toMs: number): boolean {
  const isSameShot = stage.camera.shots.every(({ startMs }) => startMs <= fromMs === startMs <= toMs);
  return (
    !isSameShot && new Vector3().copy(focusAt(stage, fromMs)).distanceTo(focusAt(stage, toMs)) > 4 * NEARBY
  );
}
