import type { GLTF } from '@gltf-transform/core';
import type { Channel } from '../../animation/model/model.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { roundUp } from '../../formats/binary/bytes.js';
import { packGlb } from '../../formats/gltf/container.js';
import { playable } from './keys.js';

// glTF-Transform lends its types only: it cannot write the channel that holds a zoom.

type List =
  | 'accessors'
  | 'animations'
  | 'bufferViews'
  | 'cameras'
  | 'images'
  | 'materials'
  | 'meshes'
  | 'nodes'
  | 'samplers'
  | 'skins'
  | 'textures';
type Lists = { [Name in List]: NonNullable<GLTF.IGLTF[Name]> };
type Numbers = Float32Array | Uint16Array | Uint32Array;

export const [VERTICES, INDICES] = [34962, 34963];
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const POINTER = 'KHR_animation_pointer';

export type Motion = { channel: Channel } & (
  { node: number; path: 'translation' | 'rotation' | 'scale' } | { pointer: string }
);

function componentTypeOf(values: Numbers): GLTF.AccessorComponentType {
  if (values instanceof Float32Array) return 5126;
  return values instanceof Uint16Array ? 5123 : 5125;
}

function requireFinite(values: Float32Array): void {
  if (values.every(Number.isFinite)) return;
  throw new InputError('INVALID_VALUE', 'It holds a number that is too large for glTF, such as 1e99.');
}

/** Gathers the parts of one `.glb`. Each is known by the index that adding it gives. */
export class GltfBuilder {
  private readonly lists: Partial<Lists> = {};
  private readonly pieces: Uint8Array[] = [];
  private readonly roots: number[] = [];
  private byteLength = 0;
  private usesPointer = false;
  /** Most channels of a file have the same times as the one before. */
  private lastInput?: { times: Float32Array; accessor: number };

  add<Name extends List>(list: Name, item: Lists[Name][number]): number {
    const items: Lists[Name][number][] = (this.lists[list] ??= [] as Lists[Name]);
    return items.push(item) - 1;
  }

  /** With no parent, at the top of the scene. */
  addNode(node: GLTF.INode, parent?: number): number {
    requireFinite(
      Float32Array.from([node.translation, node.rotation, node.scale].flatMap((part) => part ?? [])),
    );
    const index = this.add('nodes', node);
    const above = this.lists.nodes?.[parent ?? -1];
    (above ? (above.children ??= []) : this.roots).push(index);
    return index;
  }

  addBytes(bytes: Uint8Array, target?: number): number {
    const view = this.add('bufferViews', {
      buffer: 0,
      byteOffset: this.byteLength,
      byteLength: bytes.length,
      target,
    });
    this.pieces.push(bytes);
    this.byteLength += roundUp(bytes.length, 4);
    if (this.byteLength <= LIMITS.animationBytes) return view;
    throw new InputError(
      'TOO_LARGE',
      `The .glb would pass the limit of ${LIMITS.animationBytes / 1024 / 1024} MB.`,
    );
  }

  addNumbers(
    values: Numbers,
    type: keyof typeof WIDTHS,
    target?: number,
    bounds?: { min: number[]; max: number[] },
  ): number {
    if (values instanceof Float32Array) requireFinite(values);
    const bufferView = this.addBytes(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      target,
    );
    return this.add('accessors', {
      bufferView,
      componentType: componentTypeOf(values),
      count: values.length / WIDTHS[type],
      type,
      ...bounds,
    });
  }

  /** One with no motion is left out, as glTF demands. */
  addAnimation(name: string, motions: readonly Motion[]): void {
    if (motions.length === 0) return;
    const samplers = motions.map((motion): GLTF.IAnimationSampler => {
      const { times, values } = playable(motion.channel);
      const type = 'pointer' in motion ? 'SCALAR' : motion.path === 'rotation' ? 'VEC4' : 'VEC3';
      return { input: this.inputFor(times), output: this.addNumbers(values, type) };
    });
    const channels = motions.map((motion, sampler): GLTF.IAnimationChannel => {
      if ('node' in motion) return { sampler, target: { node: motion.node, path: motion.path } };
      this.usesPointer = true;
      const path = 'pointer' as GLTF.AnimationChannelTargetPath;
      return { sampler, target: { path, extensions: { [POINTER]: { pointer: motion.pointer } } } };
    });
    this.add('animations', { name, samplers, channels });
  }

  finish(name: string, extras?: Record<string, unknown>): Uint8Array {
    const json: GLTF.IGLTF = {
      asset: { version: '2.0', generator: 'cutscene-catalog' },
      extensionsUsed: this.usesPointer ? [POINTER] : undefined,
      scene: 0,
      scenes: [{ name, nodes: this.roots, extras }],
      ...this.lists,
      buffers: this.byteLength > 0 ? [{ byteLength: this.byteLength }] : undefined,
    };
    return packGlb(json, this.pieces);
  }

  private inputFor(times: Float32Array): number {
    const last = this.lastInput;
    if (last?.times.length === times.length && last.times.every((time, key) => time === times[key]))
      return last.accessor;
    const accessor = this.addNumbers(times, 'SCALAR', undefined, {
      min: [times[0] ?? 0],
      max: [times.at(-1) ?? 0],
    });
    this.lastInput = { times, accessor };
    return accessor;
  }
}
