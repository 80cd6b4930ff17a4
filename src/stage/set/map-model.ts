import { materialOf, modelFromDff, textureOf } from '../../animation/model/from-dff.js';
import type { Mesh, Texture } from '../../animation/model/model.js';
import { poseBones, posedVertices } from '../../animation/model/pose.js';
import type { Dff } from '../../formats/renderware/dff.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';

export interface MapMesh extends Pick<Mesh, 'name' | 'positions' | 'uvs' | 'surfaces'> {
  /** Red, green, blue and alpha for each vertex. */
  day: Uint8Array | null;
  night: Uint8Array | null;
}

/** Models of a map by name, with their textures. A material's texture is "dictionary/name", since names recur. */
export interface MapModels {
  meshes: Map<string, MapMesh[]>;
  textures: Map<string, Texture>;
}

/** Of a model's several atomics, the whole and nearest one. */
function drawnAtomics({ atomics, frames }: Dff, isAnimated: boolean): Dff['atomics'] {
  const named = (pattern: RegExp) => (atomic: Dff['atomics'][number]) =>
    pattern.test(frames[atomic.frame]?.name ?? '');
  const whole = atomics.filter(
    (atomic) => !named(/_(dam|vlo)$/i)(atomic) && atomic.geometry.surfaces.length > 0,
  );
  const nearest = whole.find(named(/_l0$/i));
  return isAnimated ? whole : nearest ? [nearest] : whole.slice(0, 1);
}

/** Frames are ignored, as in the game, except that an animated model stands at rest. */
export function mapMeshesOf(dff: Dff, isAnimated: boolean): MapMesh[] {
  const rigged = isAnimated ? modelFromDff(dff) : undefined;
  const rest = poseBones(rigged?.bones ?? [], null, 0);
  return drawnAtomics(dff, isAnimated).map(({ frame, geometry }, index) => {
    const { positions, uvs, day, night } = geometry;
    const moved = rigged?.meshes[index];
    return {
      name: dff.frames[frame]?.name ?? '',
      positions: moved ? Float32Array.from(posedVertices(moved, rest)) : positions,
      uvs,
      day,
      night,
      surfaces: geometry.surfaces.map(({ indices, material }) => ({
        indices,
        material: materialOf(material, geometry),
      })),
    };
  });
}

/** Adds a model with its textures, each from the first of `dictionaries` that has it. Gives the names of those in none. */
export function addMapModel(
  models: MapModels,
  name: string,
  meshes: MapMesh[],
  dictionaries: (readonly [name: string, textures: ReadonlyMap<string, TxdTexture>])[],
): string[] {
  const missing = new Set<string>();
  for (const { material } of meshes.flatMap(({ surfaces }) => surfaces)) {
    const { texture } = material;
    if (texture === null) continue;
    const [dictionary, held] = dictionaries.find(([, own]) => own.has(texture)) ?? [];
    const stored = held?.get(texture);
    material.texture = stored ? `${dictionary}/${texture}` : null;
    if (!stored) missing.add(texture);
    else if (!models.textures.has(`${dictionary}/${texture}`))
      models.textures.set(`${dictionary}/${texture}`, textureOf(stored));
  }
  models.meshes.set(name, meshes);
  return [...missing];
}
