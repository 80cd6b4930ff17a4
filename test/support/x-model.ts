// Test models, and a writer for them that shares no code with src/.

import { deflateRawSync } from 'node:zlib';

export interface ModelKey {
  time: number;
  values: number[];
}
export interface ModelBlock {
  keyType: number;
  keys: ModelKey[];
}
export interface ModelSet {
  name: string | null;
  animations: { bone: string; blocks: ModelBlock[] }[];
}
export interface Model {
  /** Each is a child of the one before. */
  bones: string[];
  ticksPerSecond?: number;
  sets: ModelSet[];
}
export interface XForm {
  encoding: 'txt' | 'bin' | 'tzip' | 'bzip';
  floatBits: 32 | 64;
}

export const X_FORMS: XForm[] = (['txt', 'bin', 'tzip', 'bzip'] as const).flatMap((encoding) =>
  ([32, 64] as const).map((floatBits) => ({ encoding, floatBits })),
);

/** By key position, for `longModel`. Keys 64 and 107 go unused. */
export const ELEVEN_CLIPS = Object.entries({
  stand: [1, 63],
  walk: [65, 106],
  run: [108, 133],
  swim: [134, 200],
  prefight: [201, 263],
  die: [264, 353],
  attack1: [354, 436],
  attack2: [437, 530],
  throw: [531, 590],
  relax: [591, 688],
  hurt: [689, 725],
}).map(([name, [from, to]]) => ({ name, from, to }));

/** One set, `All`, with a matrix key for every bone at every step. A matrix's x translation is its key position. */
export function longModel({ boneCount = 29, keyCount = 725, stepTicks = 160 } = {}): Model {
  const bones = Array.from({ length: boneCount }, (_, index) => `Bone${index}`);
  const animations = bones.map((bone, index) => {
    const keys = Array.from({ length: keyCount }, (_, key) => ({
      time: key * stepTicks,
      values: turnAboutZ(Math.sin(key / 9 + index), [key + 1, index, 0]),
    }));
    return { bone, blocks: [{ keyType: 4, keys }] };
  });
  return { bones, ticksPerSecond: 4800, sets: [{ name: 'All', animations }] };
}

/** One set, `All`, in which the bone `Hip` has these blocks. */
export function hipModel(...blocks: ModelBlock[]): Model {
  return { bones: ['Hip'], sets: [{ name: 'All', animations: [{ bone: 'Hip', blocks }] }] };
}

export function block(keyType: number, ...keys: [time: number, values: number[]][]): ModelBlock {
  return { keyType, keys: keys.map(([time, values]) => ({ time, values })) };
}

/** Rounded to six decimals, as exporters write. */
export function turnAboutZ(angle: number, translation = [0, 0, 0], [x, y, z] = [1, 1, 1]): number[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const matrix = [x * cos, x * sin, 0, 0, -y * sin, y * cos, 0, 0, 0, 0, z, 0, ...translation, 1];
  return matrix.map((value) => Math.round(value * 1e6) / 1e6 + 0);
}

/** The model as a file, with a triangle on its first bone so that assimp takes it. */
export function writeX(model: Model, { encoding = 'txt', floatBits = 32 }: Partial<XForm> = {}): Buffer {
  const nodes = nodesOf(model);
  const body = ['txt', 'tzip'].includes(encoding)
    ? Buffer.from(`\n${nodes.map(textOf).join('')}`, 'latin1')
    : Buffer.concat(nodes.map((node) => binaryOf(node, floatBits)));
  const header = Buffer.from(`xof 0303${encoding.padEnd(4)}00${floatBits}`);
  return Buffer.concat([header, encoding.endsWith('zip') ? mszip(body) : body]);
}

/** A text file with this body, which starts on line 2. */
export function textX(body: string): Buffer {
  return Buffer.from(`xof 0303txt 0032\n${body}`, 'latin1');
}

/** Blocks refer back into the one before, as Microsoft's do. */
export function mszip(body: Buffer, blockBytes = 32_768): Buffer {
  const pieces = [u32(body.length + 16)];
  for (let start = 0; start < body.length; start += blockBytes) {
    const plain = body.subarray(start, start + blockBytes);
    const deflated = deflateRawSync(plain, { dictionary: body.subarray(Math.max(0, start - 32_768), start) });
    pieces.push(u16(plain.length), u16(deflated.length + 2), Buffer.from('CK'), deflated);
  }
  return Buffer.concat(pieces);
}

/** A line of data is given both ways: as text, and as the lists of a binary file. */
type Data = { text: string; integers?: number[]; floats?: number[] };
type Node = Data | { reference: string } | { type: string; name?: string | null; children: Node[] };

const integer = (value: number): Data => ({ text: `${value};`, integers: [value] });
const decimal = (value: number) => (Number.isInteger(value) ? value.toFixed(1) : String(value));

function nodesOf({ bones, ticksPerSecond, sets }: Model): Node[] {
  const corners = { text: '0.0;0.0;0.0;,1.0;0.0;0.0;,0.0;1.0;0.0;;', floats: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
  const faces = { text: '1;3;0,1,2;;', integers: [1, 3, 0, 1, 2] };
  const mesh = { type: 'Mesh', name: 'Triangle', children: [integer(3), corners, faces] };
  const frames = bones.reduceRight<Node[]>(
    (children, name, index) => [
      { type: 'Frame', name, children: index === 0 ? [mesh, ...children] : children },
    ],
    [],
  );
  const rate = ticksPerSecond ? [{ type: 'AnimTicksPerSecond', children: [integer(ticksPerSecond)] }] : [];
  const setNodes = sets.map(({ name, animations }) => ({
    type: 'AnimationSet',
    name,
    children: animations.map(({ bone, blocks }) => ({
      type: 'Animation',
      children: [{ reference: bone }, ...blocks.map(keyNode)],
    })),
  }));
  return [...rate, ...frames, ...setNodes];
}

function keyNode({ keyType, keys }: ModelBlock): Node {
  const lines = keys.map(({ time, values }, key) => ({
    text: `${time};${values.length};${values.map(decimal).join(',')};;${key < keys.length - 1 ? ',' : ';'}`,
    integers: [time, values.length],
    floats: values,
  }));
  return { type: 'AnimationKey', children: [integer(keyType), integer(keys.length), ...lines] };
}

function textOf(node: Node): string {
  if ('text' in node) return `${node.text}\n`;
  if ('reference' in node) return `{ ${node.reference} }\n`;
  return `${node.type}${node.name ? ` ${node.name}` : ''} {\n${node.children.map(textOf).join('')}}\n`;
}

function binaryOf(node: Node, floatBits: number): Buffer {
  if ('reference' in node) return Buffer.concat([u16(10), word(node.reference), u16(11)]);
  if ('type' in node) {
    const head = node.name ? [word(node.type), word(node.name)] : [word(node.type)];
    return Buffer.concat([
      ...head,
      u16(10),
      ...node.children.map((child) => binaryOf(child, floatBits)),
      u16(11),
    ]);
  }
  const list = (token: number, items: Uint32Array | Float32Array | Float64Array) =>
    items.length > 0 ? [u16(token), u32(items.length), new Uint8Array(items.buffer)] : [];
  const floats = new (floatBits === 32 ? Float32Array : Float64Array)(node.floats ?? []);
  return Buffer.concat([...list(6, new Uint32Array(node.integers ?? [])), ...list(7, floats)]);
}

export const u16 = (value: number): Buffer => Buffer.from(Uint16Array.of(value).buffer);
export const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
export const word = (text: string): Buffer =>
  Buffer.concat([u16(1), u32(text.length), Buffer.from(text, 'latin1')]);
