import { InputError } from '../../core/input-error.js';
import { uint16At, uint32At } from '../binary/bytes.js';
import type { Chunk, ChunkStream } from './chunks.js';

export interface DffMaterial {
  /** Red, green, blue and alpha, from 0 to 255. */
  colour: number[];
  /** In lower case. */
  texture: string | null;
}

export interface DffSkin {
  /** Four for each vertex. They count in the order of the model's hierarchy, as the matrices do. */
  joints: Uint8Array;
  weights: Float32Array;
  inverseBinds: Float32Array;
}

export interface DffGeometry {
  /** Whether a material's colour multiplies its texture. */
  isTinted: boolean;
  positions: Float32Array;
  normals: Float32Array | null;
  uvs: Float32Array | null;
  /** Red, green, blue and alpha for each vertex: the light that is baked into a map's model. */
  day: Uint8Array | null;
  night: Uint8Array | null;
  /** Anticlockwise triangles. */
  surfaces: { material: DffMaterial; indices: Uint32Array }[];
  skin: DffSkin | null;
}

/** Corners, three to a triangle, by the index of their material. */
type Corners = Map<number, number[]>;

const FLAG = { textured: 0x04, prelit: 0x08, tinted: 0x40, texturedTwice: 0x80, console: 0x01000000 };
/** From this version on, geometries and skins are laid out as in San Andreas. */
const NEWER_LAYOUT = 0x34000;

function readMaterial(stream: ChunkStream): DffMaterial {
  const colour = [...stream.open('material').slice(8, 'a colour').subarray(4)];
  let texture: string | null = null;
  if (stream.next('texture')) {
    texture = stream.require('string').text().toLowerCase() || null;
    stream.require('extension');
  }
  stream.next('extension');
  return { colour, texture };
}

function readMaterials(stream: ChunkStream): DffMaterial[] {
  const struct = stream.open('material list');
  const listed = Array.from({ length: struct.count(4, 'materials') }, () => struct.int32('a material'));
  const materials: DffMaterial[] = [];
  for (const repeated of listed) {
    const material = repeated < 0 ? readMaterial(stream) : materials[repeated];
    if (!material) throw struct.damaged(struct.offset, 'a material is listed that is not there');
    materials.push(material);
  }
  return materials;
}

function addTriangle(corners: Corners, material: number, a: number, b: number, c: number): void {
  if (a === b || b === c || a === c) return;
  const own = corners.get(material);
  if (own) own.push(a, b, c);
  else corners.set(material, [a, b, c]);
}

function cornersOfList(triangles: Uint8Array): Corners {
  const corners: Corners = new Map();
  for (let at = 0; at < triangles.length; at += 8) {
    const field = (index: number): number => uint16At(triangles, at + 2 * index);
    addTriangle(corners, field(2), field(1), field(0), field(3));
  }
  return corners;
}

function cornersOfBinMesh(chunk: Chunk): Corners {
  const corners: Corners = new Map();
  const isStrip = (chunk.uint32('its flags') & 1) === 1;
  const meshCount = chunk.count(8, 'meshes');
  chunk.take(4, 'the number of indices');
  for (let mesh = 0; mesh < meshCount; mesh++) {
    const [count, material] = [chunk.count(4, 'indices'), chunk.uint32('a material')];
    const start = chunk.take(4 * count, 'the indices');
    const corner = (index: number): number => uint32At(chunk.bytes, start + 4 * index);
    for (let first = 0; first + 2 < count; first += isStrip ? 1 : 3) {
      const swap = isStrip ? first % 2 : 0;
      addTriangle(corners, material, corner(first + swap), corner(first + 1 - swap), corner(first + 2));
    }
  }
  return corners;
}

function readSkin(chunk: Chunk, vertexCount: number): DffSkin {
  const [boneCount = 0, usedCount = 0] = chunk.slice(4, 'the number of bones');
  chunk.take(usedCount, 'the bones in use');
  const joints = chunk.slice(4 * vertexCount, 'the bones of each vertex');
  const weights = chunk.floats(4 * vertexCount, 'the weights');
  const inverseBinds = new Float32Array(16 * boneCount);
  for (let at = 0; at < inverseBinds.length; at += 16) {
    if (chunk.version < NEWER_LAYOUT && usedCount === 0) chunk.take(4, 'a marker');
    inverseBinds.set(chunk.floats(16, 'a matrix'), at);
    // Files keep flags and garbage in the last row.
    for (const column of [0, 1, 2, 3]) inverseBinds[at + 4 * column + 3] = column === 3 ? 1 : 0;
  }
  return { joints, weights, inverseBinds };
}

export function readGeometry(stream: ChunkStream): DffGeometry {
  const struct = stream.open('geometry');
  const flags = struct.uint32('its flags');
  if (flags & FLAG.console)
    throw new InputError('DFF_UNSUPPORTED', 'It is a model for a console. Only those for PC can be read.');
  const [triangleCount, vertexCount] = [struct.count(8, 'triangles'), struct.count(12, 'vertices')];
  struct.take(struct.version < NEWER_LAYOUT ? 16 : 4, 'its header');
  const day = flags & FLAG.prelit ? struct.slice(4 * vertexCount, 'the vertex colours') : null;
  const uvSets = (flags >>> 16) & 0xff || (flags & FLAG.texturedTwice ? 2 : flags & FLAG.textured ? 1 : 0);
  const uvs = uvSets > 0 ? struct.floats(2 * vertexCount, 'the texture coordinates') : null;
  struct.take(8 * vertexCount * Math.max(0, uvSets - 1), 'the texture coordinates');
  const triangles = struct.slice(8 * triangleCount, 'the triangles');
  struct.take(20, 'the bounds');
  const hasNormals = struct.uint32('the bounds') !== 0;
  const positions = struct.floats(3 * vertexCount, 'the vertices');
  const normals = hasNormals ? struct.floats(3 * vertexCount, 'the normals') : null;

  const materials = readMaterials(stream);
  const extension = stream.next('extension');
  const [binMesh, skin] = [extension?.find('bin mesh'), extension?.find('skin')];
  // The game draws the bin mesh, and the triangle list often disagrees with it about materials.
  const surfaces = Array.from(
    binMesh ? cornersOfBinMesh(binMesh) : cornersOfList(triangles),
    ([index, corners]) => {
      const material = materials[index];
      if (!material || corners.some((corner) => corner >= vertexCount))
        throw struct.damaged(struct.offset, 'a triangle names a vertex or material that is not there');
      return { material, indices: Uint32Array.from(corners) };
    },
  );
  const isTinted = (flags & FLAG.tinted) !== 0;
  const atNight = extension?.find('night colours');
  const hasNight =
    atNight && atNight.end - atNight.offset >= 4 + 4 * vertexCount && atNight.uint32('a mark') !== 0;
  const night = hasNight ? atNight.slice(4 * vertexCount, 'the night colours') : null;
  return {
    isTinted,
    positions,
    normals,
    uvs,
    day,
    night,
    surfaces,
    skin: skin ? readSkin(skin, vertexCount) : null,
  };
}
