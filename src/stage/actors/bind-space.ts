import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { newMatrix } from '../fit/gltf-motion.js';

/** One bone's inverse bind matrices: in the model's file, and in the glTF. */
export interface BindPair {
  name: string;
  ours: ReadonlyMat4;
  theirs: ReadonlyMat4;
}

/** In metres. Blender's rounding is a hundredth of this. */
const SAME_PLACE = 0.001;
/** Bones that lie closer than this to one line do not tell how the skeleton is turned about it. */
const LEAST_SPREAD = 0.05;

export const inverse = (matrix: ReadonlyMat4): ReadonlyMat4 =>
  mat4.invert(newMatrix(), matrix) ?? newMatrix().fill(NaN);

export const product = (...matrices: ReadonlyMat4[]): ReadonlyMat4 =>
  matrices.reduce((left, right) => mat4.multiply(newMatrix(), left, right));

const placeOf = (inverseBind: ReadonlyMat4): ReadonlyVec3 =>
  mat4.getTranslation([0, 0, 0], inverse(inverseBind));
const between = (from: ReadonlyVec3, to: ReadonlyVec3): ReadonlyVec3 => vec3.subtract([0, 0, 0], to, from);

const greatest = <Item>(items: readonly Item[], measure: (item: Item) => number): Item =>
  items
    .map((item) => ({ item, size: measure(item) }))
    .reduce((best, next) => (next.size > best.size ? next : best)).item;

/** Square axes at the first of three points, each as long as the way to the second. */
function axesAt([origin, second, third]: [ReadonlyVec3, ReadonlyVec3, ReadonlyVec3]): ReadonlyMat4 {
  const x = between(origin, second);
  const asLong = (axis: ReadonlyVec3): ReadonlyVec3 =>
    vec3.scale([0, 0, 0], axis, vec3.length(x) / vec3.length(axis));
  const z = asLong(vec3.cross([0, 0, 0], x, between(origin, third)));
  const y = asLong(vec3.cross([0, 0, 0], z, x));
  return Float64Array.of(...x, 0, ...y, 0, ...z, 0, ...origin, 1);
}

interface Bound {
  name: string;
  ours: ReadonlyVec3;
  theirs: ReadonlyVec3;
}

/** The bone whose distances to the most others have changed. */
function culpritOf(bones: readonly Bound[]): string {
  const changed = (a: Bound, b: Bound): boolean =>
    !(Math.abs(vec3.distance(a.ours, b.ours) - vec3.distance(a.theirs, b.theirs)) < SAME_PLACE / 4);
  const counts = new Map(bones.map((bone) => [bone, bones.filter((other) => changed(bone, other)).length]));
  // Of a limb that was moved whole, its first bone. Of just two bones, the second.
  const most = Math.max(...counts.values());
  const suspects = bones.slice(1).filter((bone) => (counts.get(bone) ?? 0) >= 0.9 * most);
  return (suspects[0] ?? bones[0])?.name ?? '';
}

/**
 * The transform from the space of the model's mesh to that of the glTF's, found from where the bones were bound.
 * A prop has too few bones to tell, and takes its turn from `atRest`, the matrix of its armature.
 */
export function bindSpaceOf(
  pairs: readonly BindPair[],
  atRest: ReadonlyMat4,
): { space: ReadonlyMat4 } | { moved: string } {
  if (pairs.every(({ ours, theirs }) => mat4.equals(ours, theirs))) return { space: newMatrix() };
  const bones = pairs.map(({ name, ours, theirs }) => ({
    name,
    ours: placeOf(ours),
    theirs: placeOf(theirs),
  }));
  const root = bones[0] as Bound;
  const first = greatest(bones, ({ ours }) => vec3.distance(ours, root.ours));
  const second = greatest(bones, ({ ours }) => vec3.distance(ours, first.ours));
  const line = vec3.normalize([0, 0, 0], between(first.ours, second.ours));
  const spread = ({ ours }: Bound): number =>
    vec3.length(vec3.cross([0, 0, 0], line, between(first.ours, ours)));
  const third = greatest(bones, spread);

  const miss = between(vec3.transformMat4([0, 0, 0], root.ours, atRest), root.theirs);
  const space =
    spread(third) < LEAST_SPREAD
      ? product(mat4.fromTranslation(newMatrix(), miss), atRest)
      : product(
          axesAt([first.theirs, second.theirs, third.theirs]),
          inverse(axesAt([first.ours, second.ours, third.ours])),
        );
  const fits = ({ ours, theirs }: Bound): boolean =>
    vec3.distance(vec3.transformMat4([0, 0, 0], ours, space), theirs) < SAME_PLACE;
  return bones.every(fits) ? { space } : { moved: culpritOf(bones) };
}
