import { mat4, vec3 } from 'gl-matrix';
import type { Texture } from '../../animation/model/model.js';
import type { MapRecord } from '../../core/game-maps.js';
import { groupBy } from '../../core/group-by.js';
import { matrixOf, type Placement } from './map.js';
import type { MapMesh } from './map-model.js';
import type { Scenery } from './scenery.js';

/** In the order of drawing. A cut-out drops its clear texels, and an overlay writes no depth. */
export const BLENDINGS = ['OPAQUE', 'CUT_OUT', 'BLENDED', 'OVERLAY'] as const;
export type Blending = (typeof BLENDINGS)[number];

/** Textures of one size and wrapping, which the GPU holds as the layers of one. */
export type Layers = Texture[];

/** All that is drawn in one call. Places are relative to the set's origin. */
export interface Batch {
  blending: Blending;
  layers: Layers;
  isTwoSided: boolean;
  positions: Float32Array;
  /** U, V, the layer, and the share of the ambient light. */
  uvs: Float32Array;
  day: Uint8Array;
  night: Uint8Array;
  tints: Uint8Array;
  indices: Uint32Array;
  /** The indices of each surface of each object. */
  runs: { object: Placement; start: number; end: number }[];
}

type Surface = MapMesh['surfaces'][number];

/** A surface with its own vertices numbered from 0, which all objects of its model share. */
interface Piece {
  mesh: MapMesh;
  vertices: number[];
  indices: Uint32Array;
  tint: number[];
  blending: Blending;
  layers: Layers;
  layer: number;
}

const [SORTED, FADING, NO_DEPTH] = [0x4, 0x8, 0x40];
/** WebGL 2 promises no more. */
const MOST_LAYERS = 256;
const WHITE: Texture = {
  name: '',
  width: 1,
  height: 1,
  rgba: new Uint8Array(4).fill(255),
  wrap: ['REPEAT', 'REPEAT'],
};
/** For a model with no light baked into it. */
const [GREY, BRIGHT] = [Uint8Array.of(96, 96, 96, 255), WHITE.rgba];

function hasAlpha({ rgba }: Texture): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 255) return true;
  return false;
}

function blendingOf(flags: number, isIndoors: boolean, isClear: boolean, isFaint: boolean): Blending {
  if (flags & NO_DEPTH) return 'OVERLAY';
  if (isFaint || (isClear && (flags & FADING || (flags & SORTED && isIndoors)))) return 'BLENDED';
  return isClear ? 'CUT_OUT' : 'OPAQUE';
}

function pieceMaker({ textures, area }: Scenery): (mesh: MapMesh, surface: Surface, flags: number) => Piece {
  const filling = new Map<string, Layers>();
  const placed = new Map<Texture, Pick<Piece, 'layers' | 'layer'> & { isClear: boolean }>();
  const pieces = new Map<Surface, Piece>();
  function place(texture: Texture): NonNullable<ReturnType<typeof placed.get>> {
    const key = [texture.width, texture.height, texture.wrap].join();
    const open = filling.get(key);
    const layers = open && open.length < MOST_LAYERS ? open : [];
    filling.set(key, layers);
    return { layers, layer: layers.push(texture) - 1, isClear: hasAlpha(texture) };
  }
  return (mesh, surface, flags) => {
    const known = pieces.get(surface);
    if (known) return known;
    const texture = textures.get(surface.material.texture ?? '') ?? WHITE;
    const { isClear, ...own } = placed.get(texture) ?? place(texture);
    placed.set(texture, { isClear, ...own });
    const numbers = new Map<number, number>();
    const indices = surface.indices.map(
      (vertex) => numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1,
    );
    const vertices = [...numbers.keys()];
    const tint = surface.material.colour.map((level) => Math.round(255 * level));
    const fades = vertices.some((vertex) => (mesh.day?.[4 * vertex + 3] ?? 255) < 255);
    const blending = blendingOf(flags, area !== 0, isClear || fades, tint[3] !== 255);
    const piece = { ...own, mesh, vertices, indices, tint, blending };
    pieces.set(surface, piece);
    return piece;
  };
}

function batchOf(members: [Placement, Piece][], origin: Scenery['origin'], flags: MapRecord['flags']): Batch {
  const hasTwoSides = ({ model }: Placement): boolean =>
    !flags.twoSided || (model.flags & flags.twoSided) !== 0;
  const isTwoSided = members.every(([object]) => hasTwoSides(object));
  // Among one-sided faces, a two-sided one is there twice.
  const sidesOf = (object: Placement): number => (!isTwoSided && hasTwoSides(object) ? 2 : 1);
  const size = members.reduce((sum, [, { vertices }]) => sum + vertices.length, 0);
  const length = members.reduce((sum, [object, { indices }]) => sum + sidesOf(object) * indices.length, 0);
  const [[, { blending, layers }]] = members as [[Placement, Piece]];
  const batch: Batch = {
    blending,
    layers,
    isTwoSided,
    positions: new Float32Array(3 * size),
    uvs: new Float32Array(4 * size),
    day: new Uint8Array(4 * size),
    night: new Uint8Array(4 * size),
    tints: new Uint8Array(4 * size),
    indices: new Uint32Array(length),
    runs: [],
  };
  let [next, end] = [0, 0];
  const [point, toOrigin] = [[0, 0, 0], mat4.fromTranslation([], vec3.negate([], origin))];
  for (const [object, { mesh, vertices, indices, tint, layer }] of members) {
    const start = end;
    for (const corner of indices) batch.indices[end++] = next + corner;
    if (sidesOf(object) === 2)
      for (const corner of indices.toReversed()) batch.indices[end++] = next + corner;
    batch.runs.push({ object, start, end });

    const matrix = mat4.multiply([], toOrigin, matrixOf(object));
    const isLit = (object.model.flags & (flags.unlit ?? 0)) === 0;
    const [day, night] = [mesh.day ?? mesh.night, mesh.night ?? mesh.day];
    const plain = isLit ? GREY : BRIGHT;
    for (const vertex of vertices) {
      for (let axis = 0; axis < 3; axis++) point[axis] = mesh.positions[3 * vertex + axis] ?? 0;
      batch.positions.set(vec3.transformMat4(point, point, matrix), 3 * next);
      batch.uvs.set(
        [mesh.uvs?.[2 * vertex] ?? 0, mesh.uvs?.[2 * vertex + 1] ?? 0, layer, Number(isLit)],
        4 * next,
      );
      for (let channel = 0; channel < 4; channel++) {
        batch.day[4 * next + channel] = day?.[4 * vertex + channel] ?? plain[channel] ?? 0;
        batch.night[4 * next + channel] = night?.[4 * vertex + channel] ?? plain[channel] ?? 0;
      }
      batch.tints.set(tint, 4 * next++);
    }
  }
  return batch;
}

/** Merges a set's surfaces into few draws. What is solid goes from near to far, and what is blended the other way. */
export function batchesOf(scenery: Scenery, { flags }: MapRecord): Batch[] {
  const pieceOf = pieceMaker(scenery);
  const all = scenery.objects.flatMap((object) =>
    (scenery.meshes.get(object.model.name) ?? []).flatMap((mesh) =>
      mesh.surfaces.map((surface): [Placement, Piece] => [
        object,
        pieceOf(mesh, surface, object.model.flags),
      ]),
    ),
  );
  return BLENDINGS.flatMap((blending, order) => {
    const own = all.filter(([, piece]) => piece.blending === blending);
    if (order >= BLENDINGS.indexOf('BLENDED')) own.reverse();
    return groupBy(own, ([, { layers }]) => layers).map(([, members]) =>
      batchOf(members, scenery.origin, flags),
    );
  });
}
