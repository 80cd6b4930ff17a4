import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';

export interface GltfCurve {
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  /** A spline has three for each key: the tangent in, the value and the tangent out. */
  values: Float32Array;
}

export interface GltfProperty {
  /** Where there is no curve. */
  value: number[];
  curve?: GltfCurve;
  /** The names of the animations that drive it. With more than one, it has no one motion. */
  drivers: string[];
}

export interface GltfLens {
  /** Vertical, in radians. */
  yfov: GltfProperty;
  aspectRatio?: number;
}

export interface GltfNode {
  name: string;
  parent?: GltfNode;
  children: GltfNode[];
  translation: GltfProperty;
  rotation: GltfProperty;
  scale: GltfProperty;
  /** Null for a camera with no perspective. */
  lens?: GltfLens | null;
  mesh?: 'RIGID' | 'SKINNED';
  /** Of a skin's joint. */
  inverseBind?: Float32Array;
}

/** What moves in a glTF file. All its animations play together, since Blender writes one for each object. */
export interface GltfFile {
  /** Each comes after its parent. */
  nodes: GltfNode[];
  curves: GltfCurve[];
  /** The first and last moments of any animation, or 0 if there is none. */
  firstSeconds: number;
  lastSeconds: number;
  /** False for a Blender before 4.2. */
  canHoldZoom: boolean;
  /** False for Blender 3.4 and earlier, which misplace an object that hangs from a bone, and drop its children. */
  canHangFromBones: boolean;
}

/** From the top of the file down to the node itself. */
export const ancestryOf = (node: GltfNode | undefined): GltfNode[] =>
  node ? [...ancestryOf(node.parent), node] : [];

export const transformOf = ({ translation, rotation, scale }: GltfNode): GltfProperty[] => [
  translation,
  rotation,
  scale,
];

export function damagedGltf(fault: string): InputError {
  return new InputError(
    'GLTF_DAMAGED',
    `This glTF file cannot be read: ${fault}. Export it from Blender again, as glTF Binary (.glb).`,
  );
}

export function tooManyFrames(most: number = LIMITS.cameraFrames): InputError {
  return new InputError(
    'TOO_LARGE',
    `It can have ${most.toLocaleString('en')} frames at most. In Blender, shorten the frame range or lower the frame rate.`,
  );
}
