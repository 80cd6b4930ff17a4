import { mat4, quat } from 'gl-matrix';
import { keyAt, sampleChannel } from '../../animation/model/pose.js';
import { InputError } from '../../core/input-error.js';
import type { GltfCurve, GltfNode, GltfProperty } from '../../formats/gltf/file.js';
import { quote } from '../../formats/x/names.js';

export const newMatrix = (): Float64Array => mat4.identity(new Float64Array(16)) as Float64Array;

/** From glTF's Y up to the games' Z up. */
export const TO_Z_UP = Float64Array.of(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);

const [place, turn, size] = [new Float64Array(3), new Float64Array(4), new Float64Array(3)];

function sampleCurve(out: Float64Array, curve: GltfCurve, seconds: number): Float64Array {
  const { times, values, interpolation } = curve;
  if (interpolation === 'LINEAR') return sampleChannel(out, curve, seconds);
  const key = keyAt(times, Math.fround(seconds));
  const valueAt = (item: number, axis: number): number => values[item * out.length + axis] ?? 0;
  if (interpolation === 'STEP') return out.map((_, axis) => valueAt(key, axis));
  const next = Math.min(key + 1, times.length - 1);
  const span = (times[next] ?? 0) - (times[key] ?? 0);
  const u = span > 0 ? Math.max(0, (seconds - (times[key] ?? 0)) / span) : 0;
  const arrived = u * u * (3 - 2 * u);
  return out.map(
    (_, axis) =>
      (1 - arrived) * valueAt(3 * key + 1, axis) +
      arrived * valueAt(3 * next + 1, axis) +
      span * u * (1 - u) * ((1 - u) * valueAt(3 * key + 2, axis) - u * valueAt(3 * next, axis)),
  );
}

/** May fill `out`. With no time, the value that the file gives beside its animations. */
export function valueOf(
  out: Float64Array,
  { value, curve, drivers }: GltfProperty,
  owner: GltfNode,
  seconds?: number,
): Float64Array {
  if (drivers.length > 1)
    throw new InputError(
      'SEVERAL_ACTIONS',
      `The animations ${drivers.map(quote).join(' and ')} both move ${quote(owner.name)}. When you export from Blender, choose Animation > Mode > Scene.`,
    );
  if (curve && seconds !== undefined) return sampleCurve(out, curve, seconds);
  out.set(value);
  return out;
}

/** Gives each node's matrix at a moment, from its own space to the games' axes. A matrix lasts until the next moment. */
export function worldSampler(): (node: GltfNode, seconds?: number) => Float64Array {
  const latest = new Map<GltfNode, { seconds?: number; matrix: Float64Array }>();
  return function worldOf(node, seconds): Float64Array {
    let known = latest.get(node);
    if (known && known.seconds === seconds) return known.matrix;
    if (!known) latest.set(node, (known = { matrix: newMatrix() }));
    const above = node.parent ? worldOf(node.parent, seconds) : TO_Z_UP;
    const { matrix } = known;
    mat4.fromRotationTranslationScale(
      matrix,
      quat.normalize(turn, valueOf(turn, node.rotation, node, seconds)),
      valueOf(place, node.translation, node, seconds),
      valueOf(size, node.scale, node, seconds),
    );
    known.seconds = seconds;
    mat4.multiply(matrix, above, matrix);
    return matrix;
  };
}
