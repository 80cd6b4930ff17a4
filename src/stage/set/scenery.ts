import type { Triple } from '../../animation/model/model.js';
import { LIMITS } from '../../core/limits.js';
import { count } from '../../core/wording.js';
import type { Definition } from '../../formats/ide/read.js';
import type { Dff } from '../../formats/renderware/dff.js';
import type { TxdTexture } from '../../formats/renderware/txd.js';
import type { Gap } from '../stage.js';
import type { Placement } from './map.js';
import { addMapModel, type MapMesh, type MapModels, mapMeshesOf } from './map-model.js';

/** The part of a map around a scene, at any hour and with nothing removed. */
export interface Scenery extends MapModels {
  /** The scene's offset when the set was chosen. */
  origin: Triple;
  area: number;
  /** Those that can be shown here. */
  areas: number[];
  /** Those that have a model, the nearest first. */
  objects: Placement[];
  gaps: Gap[];
}

/** Both take names in lower case with no extension, and give nothing for a file that cannot be had. */
export interface ModelFiles {
  dff(model: string): Dff | undefined;
  txd(dictionary: string): TxdTexture[] | undefined;
}

export const GENERIC = 'generic';

/** A dictionary and its ancestors. A loop ends where it closes. */
function ancestryOf(dictionary: string, parents: ReadonlyMap<string, string>, gaps: Gap[]): string[] {
  const names = new Set<string>();
  let name: string | undefined = dictionary;
  for (; name !== undefined && !names.has(name); name = parents.get(name)) names.add(name);
  if (name !== undefined) gaps.push({ kind: 'FILE', name: `${name}.txd is among its own parents.` });
  return [...names];
}

const trianglesOf = (meshes: MapMesh[]): number =>
  meshes.flatMap(({ surfaces }) => surfaces).reduce((sum, { indices }) => sum + indices.length / 3, 0);

/** Loads the models of a set, which lists its nearest objects first. Past a limit, the rest are left out. */
export function furnish(
  set: readonly Placement[],
  files: ModelFiles,
  parents: ReadonlyMap<string, string>,
): Omit<Scenery, 'origin' | 'area' | 'areas'> {
  const models: MapModels = { meshes: new Map(), textures: new Map() };
  const [objects, gaps]: [Placement[], Gap[]] = [[], []];
  const dictionaries = new Map<string, Map<string, TxdTexture> | undefined>();
  const spent = { triangles: 0, texels: 0, bytes: 0 };

  function dictionaryCalled(name: string): Map<string, TxdTexture> | undefined {
    if (!dictionaries.has(name)) {
      const textures = files.txd(name)?.toReversed();
      for (const { data } of textures ?? []) spent.bytes += data.length;
      dictionaries.set(name, textures && new Map(textures.map((own) => [own.name.toLowerCase(), own])));
    }
    return dictionaries.get(name);
  }

  const tried = new Set<string>();
  function meshesOf({ name, dictionary, isAnimated }: Definition): MapMesh[] | undefined {
    if (tried.has(name)) return models.meshes.get(name);
    tried.add(name);
    const dff = files.dff(name);
    if (!dff) return void gaps.push({ kind: 'OBJECT', name });
    const meshes = mapMeshesOf(dff, isAnimated);
    // The game looks in the generic dictionary when a model's own is not there.
    const sought = [
      ...ancestryOf(dictionary, parents, gaps),
      ...(dictionaryCalled(dictionary) ? [] : [GENERIC]),
    ];
    const held = sought.map((own) => [own, dictionaryCalled(own) ?? new Map<string, TxdTexture>()] as const);
    const known = models.textures.size;
    for (const texture of addMapModel(models, name, meshes, held))
      gaps.push({ kind: 'TEXTURE', name: texture });
    for (const { width, height } of [...models.textures.values()].slice(known))
      spent.texels += width * height;
    for (const { positions } of dff.geometries) spent.bytes += 3 * positions.byteLength;
    return meshes;
  }

  for (const [at, placement] of set.entries()) {
    const isFull =
      objects.length >= LIMITS.setObjects ||
      spent.triangles >= LIMITS.setTriangles ||
      spent.texels >= LIMITS.setTexels ||
      spent.bytes >= LIMITS.setBytes;
    if (isFull) {
      gaps.push({ kind: 'LIMIT', name: `the farthest ${count(set.length - at, 'object')} of its set` });
      break;
    }
    const meshes = meshesOf(placement.model);
    if (!meshes) continue;
    spent.triangles += trianglesOf(meshes);
    objects.push(placement);
  }
  return { ...models, objects, gaps };
}
