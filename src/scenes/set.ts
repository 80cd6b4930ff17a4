import type { Triple } from '../animation/model/model.js';
import { CLASSIC } from '../formats/classic-cut/records.js';
import type { Vec3 } from '../formats/records/fields.js';
import { lastOf, valuesOf } from '../formats/records/scope.js';
import type { Scene } from './scene.js';

/** A `remove` row. */
export interface Removal {
  model: string;
  position: Vec3;
}

/** As much of a placement as a removal looks at. */
export interface Placed {
  model: { name: string };
  position: Triple;
}

const REMOVAL_REACH = 1.5;

/** How far a removal is from an object. Height is of no account. */
export const levelDistance = ({ x, y }: Vec3, { position }: Placed): number =>
  Math.hypot(position[0] - x, position[1] - y);

export function hides({ model, position }: Removal, placed: Placed): boolean {
  return model.toLowerCase() === placed.model.name && levelDistance(position, placed) <= REMOVAL_REACH;
}

export const isRemoved = (placed: Placed, removals: readonly Removal[]): boolean =>
  removals.some((removal) => hides(removal, placed));

/** Where a scene of III, Vice City or San Andreas stands, by its `.cut` or else by its script. */
export function offsetOf(scene: Scene): Vec3 | undefined {
  if (scene.format !== 'classic') return undefined;
  return (scene.cut && lastOf(scene.cut, CLASSIC.info)?.position) ?? scene.script?.offset ?? undefined;
}

export function removalsOf(scene: Scene): Removal[] {
  return scene.format === 'classic' && scene.cut ? valuesOf(scene.cut, CLASSIC.remove) : [];
}

/** Counted from 1, and 0 for none. In a `.cut`, the first that is not 0 counts. */
export function extraColourOf(scene: Scene): number {
  if (scene.format === 'classic' && scene.cut)
    return valuesOf(scene.cut, CLASSIC.extracol).find(({ colour }) => colour !== 0)?.colour ?? 0;
  return scene.script?.loads[0]?.extraColour ?? 0;
}
