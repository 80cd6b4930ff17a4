import { mat4 } from 'gl-matrix';
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import type { XAnimation, XDocument, XKeyBlock } from '../../formats/x/document.js';
import type { XGeometry } from '../../formats/x/geometry.js';
import { quote } from '../../formats/x/names.js';
import { decompose } from '../interpolate.js';
import { inTimeOrder, valuesAt } from '../timeline.js';
import { normalizeRotations } from './channels.js';
import { meshFromX, mirroredMatrix } from './from-x-mesh.js';
import {
  type AnimationClip,
  type Bone,
  boneAt,
  type Model,
  type Quadruple,
  type Track,
  type Triple,
} from './model.js';
import { poseBones } from './pose.js';

// A .x file is left-handed. Mirroring Z makes it right-handed, with Y still up.

export interface XModel extends Model {
  diagnostics: Diagnostic[];
}

function transformOf(
  matrix: Float64Array,
): Pick<Bone, 'position' | 'rotation' | 'scale'> & { isSheared: boolean } {
  const mirrored = mirroredMatrix(matrix);
  const { rotation, scale, isExact } = decompose(mirrored);
  return {
    position: [...mirrored.subarray(12, 15)] as Triple,
    rotation: [...normalizeRotations(Float32Array.from(rotation))] as Quadruple,
    scale: [...scale] as Triple,
    isSheared: !isExact && !scale.includes(0),
  };
}

/** Of two frames with one name, the first. */
const indexByName = (bones: readonly Bone[]): Map<string, number> =>
  new Map(bones.map(({ name }, index): [string, number] => [name, index]).reverse());

/** It has no textures: those are files of their own. */
export function modelFromX({ frames, sets, matrices, meshes }: XDocument & XGeometry): XModel {
  const diagnostics: Diagnostic[] = [];
  const warn = (code: Code, message: string): void => {
    if (!diagnostics.some((given) => given.code === code))
      diagnostics.push({ severity: 'WARNING', code, message });
  };
  const bones = frames.map(({ name, parent }, index): Bone => {
    const bone = boneAt(name ?? '', null, parent ?? -1);
    const matrix = matrices.get(index);
    if (!matrix) return bone;
    const { isSheared, ...transform } = transformOf(matrix);
    if (isSheared)
      warn(
        'X_SHEAR',
        `The matrix of the Frame ${quote(name)} is sheared, which glTF cannot hold. The shear is left out.`,
      );
    return { ...bone, ...transform };
  });

  const indices = indexByName(bones);
  const addBone = (bone: Bone): number => {
    indices.set(bone.name, bones.length);
    return bones.push(bone) - 1;
  };
  for (const { bone, offset } of meshes.flatMap(({ mesh }) => mesh.skin)) {
    if (indices.has(bone)) continue;
    warn(
      'X_MISSING_FRAME',
      `A skin names the Frame ${quote(bone)}, which the file does not define. It is added where the skin has it.`,
    );
    const bound = mat4.identity(new Float64Array(16)) as Float64Array;
    mat4.invert(bound, offset);
    const { position, rotation, scale } = transformOf(bound);
    addBone({ ...boneAt(bone, null, -1), position, rotation, scale });
  }
  for (const { bone } of sets.flatMap((set) => set.animations))
    if (bone !== null && !indices.has(bone)) addBone(boneAt(bone, null, -1));

  const rest = poseBones(bones, null, 0);
  const converted = meshes.map(({ mesh, frame }) => {
    const bone = frame ?? (mesh.skin.length > 0 ? bones.push(boneAt('', null, -1)) - 1 : -1);
    const matrix = rest[bone];
    return meshFromX(mesh, bone, matrix !== undefined && mat4.determinant(matrix) < 0, indices);
  });
  return { bones, meshes: converted, textures: new Map(), diagnostics };
}

function channelsOf(block: XKeyBlock, ticksPerSecond: number): Omit<Track, 'bone'> {
  const times = new Float32Array(block.times.length);
  for (let key = 0; key < times.length; key++) times[key] = (block.times[key] ?? 0) / ticksPerSecond;
  if (block.kind === 'MATRIX') {
    const keys = Array.from(times, (_, key) => transformOf(valuesAt(block, key)));
    const [position, rotation, scale] = (['position', 'rotation', 'scale'] as const).map((part) => ({
      times,
      values: Float32Array.from(keys.flatMap((key): number[] => key[part])),
    }));
    return { position, rotation, scale };
  }
  const values = new Float32Array(block.values);
  if (block.kind === 'SCALE') return { scale: { times, values } };
  if (block.kind === 'POSITION') {
    for (let at = 2; at < values.length; at += 3) values[at] = -(values[at] ?? 0);
    return { position: { times, values } };
  }
  // Stored as the conjugate, w first.
  for (let at = 0; at < values.length; at += 4) {
    const w = values[at] ?? 0;
    values[at] = values[at + 1] ?? 0;
    values[at + 1] = values[at + 2] ?? 0;
    values[at + 2] = -(values[at + 3] ?? 0);
    values[at + 3] = w;
  }
  return { rotation: { times, values: normalizeRotations(values) } };
}

/** Where several blocks give one bone the same kind of key, the last counts. */
export function clipFromX(
  { name, animations }: { name: string; animations: readonly XAnimation[] },
  bones: readonly Bone[],
  ticksPerSecond: number,
): AnimationClip {
  const indices = indexByName(bones);
  const tracks = new Map<number, Track>();
  let lastTick = 0;
  for (const { bone: boneName, blocks } of animations) {
    const bone = boneName === null ? undefined : indices.get(boneName);
    if (bone === undefined) continue;
    for (const block of blocks.filter(({ times }) => times.length > 0).map(inTimeOrder)) {
      tracks.set(bone, { bone, ...tracks.get(bone), ...channelsOf(block, ticksPerSecond) });
      lastTick = Math.max(lastTick, block.times.at(-1) ?? 0);
    }
  }
  return { name, seconds: lastTick / ticksPerSecond, tracks: [...tracks.values()] };
}
