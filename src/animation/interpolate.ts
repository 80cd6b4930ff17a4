import { mat3, mat4, quat, vec3 } from 'gl-matrix';
import type { XKeyKind } from '../formats/x/document.js';

/** The cosine between two axes past which a matrix counts as sheared. Rounding to six decimals stays far below. */
const SHEAR_TOLERANCE = 1e-3;
/** The indices in a matrix of its three axes. Translation is at 12 to 14. */
const BASIS = [0, 1, 2, 4, 5, 6, 8, 9, 10];

// gl-matrix makes 32-bit arrays unless a global setting is changed, so every output is allocated here.
const doubles = (length: number): Float64Array => new Float64Array(length);

/** The value at `share` of the way from one key to the next, or null when there is no pose between them. */
export function interpolate(
  kind: XKeyKind,
  from: Float64Array,
  to: Float64Array,
  share: number,
): Float64Array | null {
  const values = BLENDS[kind](from, to, share);
  return values?.every(Number.isFinite) ? values : null;
}

const BLENDS = { ROTATION: slerp, SCALE: lerp, POSITION: lerp, MATRIX: blendMatrices };

export function lerpInto(
  out: Float64Array,
  from: Float64Array,
  to: Float64Array,
  share: number,
): Float64Array {
  for (let index = 0; index < out.length; index++) {
    const start = from[index] ?? 0;
    out[index] = start + ((to[index] ?? start) - start) * share;
  }
  return out;
}

/** Along the shorter arc between two quaternions of unit length. */
export function slerpInto(
  out: Float64Array,
  from: Float64Array,
  to: Float64Array,
  share: number,
): Float64Array {
  quat.normalize(out, quat.slerp(out, from, to, share));
  return out;
}

function lerp(from: Float64Array, to: Float64Array, share: number): Float64Array {
  return lerpInto(doubles(from.length), from, to, share);
}

/** Treats all four components alike, so the file's order and its conjugate convention need no converting. */
function slerp(from: Float64Array, to: Float64Array, share: number): Float64Array | null {
  if (quat.length(from) === 0 || quat.length(to) === 0) return null;
  const [start, end] = [doubles(4), doubles(4)];
  quat.normalize(start, from);
  quat.normalize(end, to);
  return slerpInto(doubles(4), start, end, share);
}

/** Blending the sixteen numbers would shrink a turning bone, so scale and rotation are blended apart. */
function blendMatrices(from: Float64Array, to: Float64Array, share: number): Float64Array | null {
  const blend = lerp(from, to, share);
  if (BASIS.every((index) => from[index] === to[index])) return blend;

  const [start, end] = [decompose(from), decompose(to)];
  if (!start.isExact || !end.isExact || start.isMirrored !== end.isMirrored) return null;
  const rotation = slerp(start.rotation, end.rotation, share);
  if (!rotation) return null;
  const basis = mat4.fromRotationTranslationScale(
    doubles(16),
    rotation,
    [0, 0, 0],
    lerp(start.scale, end.scale, share),
  );
  for (const index of BASIS) blend[index] = basis[index] ?? 0;
  return blend;
}

interface Decomposed {
  rotation: Float64Array;
  scale: Float64Array;
  isMirrored: boolean;
  /** Whether these parts give the matrix back, which they do not if it is sheared or flat. */
  isExact: boolean;
}

/** `mat4.decompose` knows nothing of mirrors, and goes wrong when the axes differ in scale. */
export function decompose(matrix: Float64Array): Decomposed {
  const scale = doubles(3);
  mat4.getScaling(scale, matrix);
  if (scale.includes(0))
    return { rotation: Float64Array.of(0, 0, 0, 1), scale, isMirrored: false, isExact: false };
  const isMirrored = mat3.determinant(mat3.fromMat4(doubles(9), matrix)) < 0;
  if (isMirrored) vec3.multiply(scale, scale, [-1, 1, 1]);

  const axes = doubles(9);
  mat3.fromMat4(axes, mat4.scale(doubles(16), matrix, vec3.inverse(doubles(3), scale)));
  const [x, y, z] = [axes.subarray(0, 3), axes.subarray(3, 6), axes.subarray(6, 9)];
  const cosines = [vec3.dot(x, y), vec3.dot(y, z), vec3.dot(z, x)];
  const isExact = !cosines.some((cosine) => Math.abs(cosine) > SHEAR_TOLERANCE);

  const rotation = doubles(4);
  quat.fromMat3(rotation, axes);
  return { rotation, scale, isMirrored, isExact };
}
