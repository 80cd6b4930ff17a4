import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { ChunkStream, opensWith } from './chunks.js';
import { readGeometry, type DffGeometry } from './geometry.js';

export interface DffFrame {
  name: string;
  /** An earlier frame, or -1. */
  parent: number;
  /** Its X, Y and Z axes, then its position. */
  axes: Float32Array;
  boneId: number | null;
}

/** A clump of a model file. Only the player's clothes have more than one. */
export interface Dff {
  version: number;
  clumpCount: number;
  frames: DffFrame[];
  /** The ids of its bones, in the order that a skin counts them. Empty where it has no hierarchy. */
  boneIds: number[];
  geometries: DffGeometry[];
  atomics: { frame: number; geometry: DffGeometry }[];
}

export const NOT_A_DFF = 'It does not start with a RenderWare clump, as a DFF does.';
const LONGEST_NAME = 64;
const LAST_WITHOUT_LIGHTS = 0x33000;

export function isDff(head: Uint8Array): boolean {
  return opensWith(head, 'clump');
}

function refuseTooMany(count: number, items: string): void {
  if (count > LIMITS.modelParts)
    throw new InputError(
      'TOO_LARGE',
      `It has more ${items} than the ${LIMITS.modelParts} that a model may have.`,
    );
}

function readFrames(stream: ChunkStream): Pick<Dff, 'frames' | 'boneIds'> {
  const struct = stream.open('frame list');
  const length = struct.count(56, 'frames');
  refuseTooMany(length, 'frames');
  const boneIds: number[] = [];
  const rows = Array.from({ length }, (_, index) => {
    const [axes, parent] = [struct.floats(12, 'a frame'), struct.int32('a frame')];
    if (parent >= index) throw struct.damaged(struct.offset - 4, 'a frame comes before its parent');
    struct.take(4, 'a frame');
    return { axes, parent };
  });
  const frames = rows.map(({ axes, parent }): DffFrame => {
    const extension = stream.next('extension');
    const hierarchy = extension?.find('hierarchy');
    hierarchy?.take(4, 'a version');
    const boneId = hierarchy?.int32('a bone id') ?? null;
    const boneCount = hierarchy?.count(12, 'bones') ?? 0;
    refuseTooMany(boneCount, 'bones');
    if (hierarchy && boneCount > 0 && boneIds.length === 0) {
      for (let bone = 0; bone < boneCount; bone++) {
        hierarchy.take(8, 'a bone');
        boneIds.push(hierarchy.int32('a bone'));
      }
    }
    const name = extension?.find('name')?.text().slice(0, LONGEST_NAME) ?? '';
    return { name, parent: Math.max(-1, parent), axes, boneId };
  });
  return { frames, boneIds };
}

export function readDff(bytes: Uint8Array, index = 0): Dff {
  refuseOversize(bytes.length, LIMITS.modelBytes, 'a model');
  if (!isDff(bytes)) throw new InputError('UNKNOWN_FORMAT', NOT_A_DFF);
  const stream = new ChunkStream(bytes, 'DFF');
  for (let skipped = 0; skipped < index; skipped++) stream.require('clump');
  const clump = stream.open('clump');
  const atomicCount = clump.uint32('the number of atomics');
  refuseTooMany(atomicCount, 'atomics');
  if (clump.version > LAST_WITHOUT_LIGHTS && clump.end > clump.offset)
    clump.take(8, 'the numbers of lights and cameras');
  const { frames, boneIds } = readFrames(stream);
  const geometryCount = stream.open('geometry list').uint32('the number of geometries');
  refuseTooMany(geometryCount, 'geometries');
  const geometries = Array.from({ length: geometryCount }, () => readGeometry(stream));
  const atomics = Array.from({ length: atomicCount }, () => {
    const struct = stream.open('atomic');
    const [frame, geometry] = [struct.uint32('a frame'), geometries[struct.uint32('a geometry')]];
    struct.take(8, 'an atomic');
    if (!geometry || frame >= frames.length)
      throw struct.damaged(struct.offset, 'an atomic names a frame or geometry that is not there');
    return { frame, geometry };
  });
  // Atomics may share a geometry, so a small file could ask for a vast drawing.
  const drawn = atomics.flatMap(({ geometry: { positions, surfaces } }) => [
    surfaces.reduce((sum, { indices }) => sum + Math.max(1024, indices.byteLength), positions.byteLength),
  ]);
  refuseOversize(
    drawn.reduce((sum, size) => sum + size, 0),
    LIMITS.modelBytes,
    "a model's meshes",
  );
  return {
    version: clump.version,
    clumpCount: index + countClumps(stream, bytes.length),
    frames,
    boneIds,
    geometries,
    atomics,
  };
}

function countClumps(stream: ChunkStream, size: number): number {
  let count = 1;
  // An archive's padding may hold the start of another file.
  while ((stream.seek('clump')?.end ?? Infinity) <= size) count++;
  return count;
}

/** The names of the textures that it is drawn with, in lower case. */
export function texturesOf({ geometries }: Dff): string[] {
  const names = geometries.flatMap(({ surfaces }) =>
    surfaces.flatMap(({ material }) => material.texture ?? []),
  );
  return [...new Set(names)].sort();
}
