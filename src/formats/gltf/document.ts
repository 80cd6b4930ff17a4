import { base64ToUint8Array } from 'uint8array-extras';
import * as z from 'zod/mini';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { viewOf } from '../binary/bytes.js';
import { damagedGltf, isGlb, unpackGlb } from './container.js';

// Only what a camera needs. glTF-Transform would drop the channel that holds the zoom.

const whole = z.int().check(z.minimum(0));
const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> =>
  z._default(z.array(item), []);
const numbers = (count: number): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniNumber>> =>
  z.optional(z.array(z.number()).check(z.length(count)));
const name = z.optional(z.string());

const GLTF = z.object({
  asset: z.object({ version: z.string().check(z.startsWith('2.')), generator: name }),
  nodes: list(
    z.object({
      name,
      camera: z.optional(whole),
      children: list(whole),
      matrix: numbers(16),
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
    }),
  ),
  cameras: list(
    z.object({
      name,
      perspective: z.optional(
        z.object({ yfov: z.number(), aspectRatio: z.optional(z.number().check(z.positive())) }),
      ),
    }),
  ),
  animations: list(
    z.object({
      name,
      channels: list(
        z.object({
          sampler: whole,
          target: z.object({
            node: z.optional(whole),
            path: z.string(),
            extensions: z.optional(
              z.object({ KHR_animation_pointer: z.optional(z.object({ pointer: z.string() })) }),
            ),
          }),
        }),
      ),
      samplers: list(
        z.object({
          input: whole,
          output: whole,
          interpolation: z._default(z.enum(['LINEAR', 'STEP', 'CUBICSPLINE']), 'LINEAR'),
        }),
      ),
    }),
  ),
  accessors: list(
    z.object({
      bufferView: z.optional(whole),
      byteOffset: z._default(whole, 0),
      componentType: whole,
      count: whole,
      type: z.string(),
      min: z.optional(z.array(z.number())),
      sparse: z.optional(z.unknown()),
    }),
  ),
  bufferViews: list(
    z.object({
      buffer: whole,
      byteOffset: z._default(whole, 0),
      byteLength: whole,
      byteStride: z.optional(whole.check(z.minimum(4))),
    }),
  ),
  buffers: list(z.object({ uri: name })),
});

export type GltfJson = z.infer<typeof GLTF>;

const WIDTHS: Partial<Record<string, number>> = { SCALAR: 1, VEC3: 3, VEC4: 4 };
/** By component type. An animation's integers are normalised. */
const COMPONENTS: Partial<Record<number, [bytes: number, read: (view: DataView, at: number) => number]>> = {
  5120: [1, (view, at) => view.getInt8(at) / 127],
  5121: [1, (view, at) => view.getUint8(at) / 255],
  5122: [2, (view, at) => view.getInt16(at, true) / 32767],
  5123: [2, (view, at) => view.getUint16(at, true) / 65535],
  5126: [4, (view, at) => view.getFloat32(at, true)],
};

function parseJson(text: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(text));
  } catch {
    return null;
  }
}

/** A `.glb`, or a `.gltf` that holds its own data. No URI is followed. */
export class GltfDocument {
  readonly json: GltfJson;
  private readonly buffers = new Map<number, Uint8Array>();

  constructor(bytes: Uint8Array) {
    refuseOversize(bytes.length, LIMITS.gltfBytes, 'a glTF file');
    const { text, data } = isGlb(bytes) ? unpackGlb(bytes) : { text: bytes, data: undefined };
    const value = parseJson(text);
    if (typeof value !== 'object' || value === null || !('asset' in value)) {
      if (isGlb(bytes)) throw damagedGltf('its description is not JSON');
      throw new InputError(
        'NOT_GLTF',
        'This is not a glTF file. In Blender, choose File > Export > glTF 2.0, and tick Include > Cameras.',
      );
    }
    const parsed = GLTF.safeParse(value);
    if (!parsed.success)
      throw damagedGltf(`${parsed.error.issues[0]?.path.join('.')} is not as glTF 2.0 has it`);
    this.json = parsed.data;
    if (data && this.json.buffers[0]?.uri === undefined) this.buffers.set(0, data);
  }

  /** The items of an accessor, each of `width` finite numbers, one after another. */
  numbers(index: number, width: number, mostItems: number): Float32Array {
    const accessor = this.json.accessors[index];
    const slice = this.json.bufferViews[accessor?.bufferView ?? -1];
    const component = COMPONENTS[accessor?.componentType ?? 0];
    if (
      !accessor ||
      !slice ||
      !component ||
      accessor.sparse ||
      WIDTHS[accessor.type] !== width ||
      accessor.count === 0
    )
      throw damagedGltf(`accessor ${index} is missing, sparse or of the wrong type`);
    if (accessor.count > mostItems) throw tooManyFrames();
    const [size, read] = component;
    const stride = slice.byteStride ?? size * width;
    const view = viewOf(
      this.buffer(slice.buffer).subarray(slice.byteOffset, slice.byteOffset + slice.byteLength),
    );
    if (accessor.byteOffset + (accessor.count - 1) * stride + size * width > view.byteLength)
      throw damagedGltf(`accessor ${index} passes the end of its data`);
    const values = Float32Array.from({ length: accessor.count * width }, (_, at) =>
      read(view, accessor.byteOffset + Math.floor(at / width) * stride + (at % width) * size),
    );
    if (values.every(Number.isFinite)) return values;
    throw damagedGltf(`accessor ${index} holds a value that is not a number`);
  }

  private buffer(index: number): Uint8Array {
    const bytes = this.buffers.get(index) ?? embeddedBytes(this.json.buffers[index]?.uri);
    this.buffers.set(index, bytes);
    return bytes;
  }
}

function embeddedBytes(uri: string | undefined): Uint8Array {
  if (uri === undefined) throw damagedGltf('its data is missing or compressed');
  const [start] = /^data:[^,]{0,100};base64,/.exec(uri) ?? [];
  if (!start) {
    const message =
      'Its keys are in another file, which is not read. In Blender, export with the format glTF Binary (.glb).';
    throw new InputError('GLTF_NOT_SELF_CONTAINED', message);
  }
  try {
    return base64ToUint8Array(uri.slice(start.length));
  } catch {
    throw damagedGltf('its data is not base64');
  }
}

export function tooManyFrames(): InputError {
  const most = LIMITS.cameraFrames.toLocaleString('en');
  return new InputError(
    'TOO_LARGE',
    `A camera can have ${most} frames at most. In Blender, shorten the frame range or lower the frame rate.`,
  );
}
