import type { Accessor, AnimationSampler, Document, GLTF, JSONDocument, Node } from '@gltf-transform/core';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { tagAt, uint32At } from '../binary/bytes.js';
import {
  damagedGltf,
  type GltfCurve,
  type GltfFile,
  type GltfLens,
  type GltfNode,
  type GltfProperty,
  tooManyFrames,
} from './file.js';

const POINTER = 'KHR_animation_pointer';
const MOST_PARENTS = 128;
const INTERPOLATIONS = ['LINEAR', 'STEP', 'CUBICSPLINE'];

function parseText(bytes: Uint8Array): JSONDocument {
  try {
    const json = JSON.parse(new TextDecoder().decode(bytes)) as GLTF.IGLTF;
    if (json.asset) return { json, resources: {} };
  } catch {
    // It is not JSON.
  }
  throw new InputError('NOT_GLTF', 'This is not a glTF file. In Blender, choose File > Export > glTF 2.0.');
}

/** Leaves out all that is only drawn, so that compressed meshes and pictures in other files do not matter. */
function motionOnly(json: GLTF.IGLTF): GLTF.IGLTF {
  const { asset, accessors = [], animations, buffers, bufferViews, cameras, nodes, skins } = json;
  if (buffers?.some(({ uri }) => uri !== undefined && !/^(data:|__)/.test(uri))) {
    const message =
      'Its keys are in another file, which is not read. In Blender, export with the format glTF Binary (.glb).';
    throw new InputError('GLTF_NOT_SELF_CONTAINED', message);
  }
  // The library makes room for whatever is declared, and accessors may share their bytes or have none.
  const items = accessors.map(({ count, type }) => Math.abs(count) * (type.startsWith('MAT') ? 4 : 1));
  if (!(items.reduce((sum, count) => sum + count, 0) <= LIMITS.gltfBytes / 4))
    throw damagedGltf('it declares more numbers than a file can hold');
  const bare = nodes?.map((node) => ({ ...node, mesh: undefined }));
  return { asset, accessors, animations, buffers, bufferViews, cameras, nodes: bare, skins };
}

function checked<Numbers extends number[] | Float32Array>(values: Numbers, length: number): Numbers {
  if (values.length === length && values.every(Number.isFinite)) return values;
  throw damagedGltf('a place, a turn or a key is not a list of numbers of the right length');
}

function numbersOf(accessor: Accessor | null, width: number, mostItems: number): Float32Array {
  if (accessor?.getElementSize() !== width || accessor.getCount() === 0)
    throw damagedGltf('an accessor is missing or of the wrong type');
  if (accessor.getCount() > mostItems) throw tooManyFrames();
  const values = new Float32Array(accessor.getCount() * width);
  const item: number[] = [];
  for (let index = 0; index < accessor.getCount(); index++)
    values.set(accessor.getElement(index, item), index * width);
  return checked(values, values.length);
}

/** Reads each sampler once, however many channels share it. */
function curveReader(): (sampler: AnimationSampler | null, width: number) => GltfCurve {
  const known = new Map<Accessor | null, Float32Array>();
  const read = (accessor: Accessor | null, width: number, mostItems: number): Float32Array => {
    const values = known.get(accessor) ?? numbersOf(accessor, width, mostItems);
    known.set(accessor, values);
    return values;
  };
  return (sampler, width) => {
    const interpolation = sampler?.getInterpolation();
    if (!sampler || !interpolation || !INTERPOLATIONS.includes(interpolation))
      throw damagedGltf('a channel has no sampler');
    const perKey = interpolation === 'CUBICSPLINE' ? 3 : 1;
    const times = read(sampler.getInput(), 1, LIMITS.cameraFrames);
    const values = read(sampler.getOutput(), width, LIMITS.cameraFrames * perKey);
    if (
      values.length !== times.length * width * perKey ||
      times.some((time, key) => time < (times[key - 1] ?? time))
    )
      throw damagedGltf("a channel's times are out of order, or not as many as its values");
    return { interpolation, times, values };
  };
}

/** By JSON pointer. The library has no word for the channel that holds a zoom, so its target is read from the JSON. */
function driversOf(
  document: Document,
  json: GLTF.IGLTF,
): Map<string, { name: string; sampler: AnimationSampler | null }[]> {
  const drivers: ReturnType<typeof driversOf> = new Map();
  for (const [index, animation] of document.getRoot().listAnimations().entries()) {
    for (const [at, channel] of animation.listChannels().entries()) {
      const { node, path, extensions } = json.animations?.[index]?.channels[at]?.target ?? {};
      const { pointer = `/nodes/${node}/${path}` } = (extensions?.[POINTER] ?? {}) as { pointer?: string };
      const known = drivers.get(pointer) ?? [];
      if (known.length < 2) known.push({ name: String(animation.getName()), sampler: channel.getSampler() });
      drivers.set(pointer, known);
    }
  }
  return drivers;
}

function fileOf(document: Document, json: GLTF.IGLTF): GltfFile {
  const root = document.getRoot();
  const [drivers, curveOf] = [driversOf(document, json), curveReader()];
  const curves: GltfCurve[] = [];
  function propertyAt(pointer: string, value: number[], width: number): GltfProperty {
    const own = drivers.get(pointer) ?? [];
    const curve = own[0] && curveOf(own[0].sampler, width);
    if (curve) curves.push(curve);
    return { value: checked(value, width), curve, drivers: own.map(({ name }) => name) };
  }
  function lensOf(camera: number): GltfLens | null {
    const { yfov, aspectRatio } = json.cameras?.[camera]?.perspective ?? {};
    if (yfov === undefined) return null;
    if (aspectRatio !== undefined && !(aspectRatio > 0)) throw damagedGltf('a camera has no width');
    return { yfov: propertyAt(`/cameras/${camera}/perspective/yfov`, [yfov], 1), aspectRatio };
  }

  const inverseBinds = new Map<Node, Float32Array>();
  for (const skin of root.listSkins().toReversed()) {
    const matrices = skin.getInverseBindMatrices() && numbersOf(skin.getInverseBindMatrices(), 16, Infinity);
    for (const [at, joint] of skin.listJoints().entries())
      if (matrices) inverseBinds.set(joint, checked(matrices.subarray(16 * at, 16 * at + 16), 16));
  }

  const indexes = new Map(root.listNodes().map((source, index) => [source, index]));
  const nodes: GltfNode[] = [];
  function add(source: Node, parent: GltfNode | undefined, depth: number): GltfNode {
    if (depth > MOST_PARENTS) throw damagedGltf(`an object has more than ${MOST_PARENTS} parents`);
    const index = indexes.get(source) ?? -1;
    const { camera, mesh, skin } = json.nodes?.[index] ?? {};
    const node: GltfNode = {
      name: String(source.getName() || source.getCamera()?.getName() || `Object ${index}`),
      parent,
      children: [],
      translation: propertyAt(`/nodes/${index}/translation`, source.getTranslation(), 3),
      rotation: propertyAt(`/nodes/${index}/rotation`, source.getRotation(), 4),
      scale: propertyAt(`/nodes/${index}/scale`, source.getScale(), 3),
      lens: camera === undefined ? undefined : lensOf(camera),
      mesh: mesh === undefined ? undefined : skin === undefined ? 'RIGID' : 'SKINNED',
      inverseBind: inverseBinds.get(source),
    };
    nodes.push(node);
    node.children = source.listChildren().map((child) => add(child, node, depth + 1));
    return node;
  }
  for (const source of indexes.keys()) if (!source.getParentNode()) add(source, undefined, 0);
  if (nodes.length < indexes.size) throw damagedGltf('an object is its own parent');

  const [, major = Infinity, minor = 0] =
    /Blender I\/O v(\d+)\.(\d+)/.exec(json.asset.generator ?? '')?.map(Number) ?? [];
  const blender = 100 * major + minor;
  const ends = Float32Array.from(curves.flatMap(({ times }) => [times[0] ?? 0, times.at(-1) ?? 0])).sort();
  return {
    nodes,
    curves,
    firstSeconds: ends[0] ?? 0,
    lastSeconds: ends.at(-1) ?? 0,
    canHoldZoom: blender >= 402,
    canHangFromBones: blender >= 305,
  };
}

async function parse(bytes: Uint8Array): Promise<GltfFile> {
  refuseOversize(bytes.length, LIMITS.gltfBytes, 'a glTF file');
  const isGlb = tagAt(bytes, 0) === 'glTF';
  if (isGlb && uint32At(bytes, 8) > bytes.length) throw damagedGltf('it is cut short');
  // Few commands need the library, and loading it would slow the start of all.
  const { Logger, WebIO } = await import('@gltf-transform/core');
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  try {
    // The library reads whole words, and so needs bytes of its own.
    const { json, resources } = isGlb ? await io.binaryToJSON(new Uint8Array(bytes)) : parseText(bytes);
    return fileOf(await io.readJSON({ json: motionOnly(json), resources }), json);
  } catch (error) {
    // The library trusts its input, and fails in any way on what breaks the format.
    throw error instanceof InputError ? error : damagedGltf('it is not as glTF 2.0 has it');
  }
}

/** A `.glb`, or a `.gltf` that holds its own data. No URI is followed. A refusal names `file`. */
export function readGltf(bytes: Uint8Array, file?: string): Promise<GltfFile> {
  return parse(bytes).catch((error: unknown) =>
    locatingErrors({ file }, () => {
      throw error;
    }),
  );
}
