import type { Vec3 } from '../../../src/formats/records/fields.js';
import type { SceneEdit } from '../../../src/generated/editor/graphql.js';
import { combine } from '../../../src/scenes/camera/values.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { offsetOf } from '../../../src/scenes/set.js';
import { ZERO } from '../../../src/stage/view.js';

export const rounded = (place: Vec3): Vec3 => combine([place], (value) => Number(value.toFixed(2)));

/** Puts the scene's offset at a place, and takes its effects along. */
export function moveTo(scene: Scene, place: Vec3): SceneEdit[] {
  const by = combine([rounded(place), offsetOf(scene) ?? ZERO], (to, from) => to - from);
  return [{ move: { by, leaveRemovals: true } }];
}
