import { mat4 } from 'gl-matrix';
import type { Quadruple, Triple } from '../../animation/model/model.js';
import type { MapRecord } from '../../core/game-maps.js';
import { groupBy } from '../../core/group-by.js';
import type { Definition } from '../../formats/ide/read.js';
import type { Instance } from '../../formats/map/ipl.js';

/** One object of a map. */
export interface Placement {
  /** Counts the rows of all the map's files. */
  number: number;
  model: Definition;
  area: number;
  position: Triple;
  /** Of unit length. */
  rotation: Quadruple;
  /** It stands in for others from afar. */
  isLod: boolean;
  /** The number of its own LOD, or -1. */
  lod: number;
}

/** The rows of a text file, and after them those of the binary files that it owns. */
export interface District {
  instances: (Instance | null)[];
  textRows: number;
}

/** Where no row names its LOD, a model that is drawn farther than this is one. */
export const LOD_DISTANCE = 300;

const [SMALL_TILT, KEEPS_TILT] = [0.05, 0x200];

export const distanceBetween = (a: Triple, b: Triple): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export function nearestTo<Item extends { position: Triple }>(point: Triple, items: Item[]): Item | undefined {
  const away = ({ position }: Item): number => distanceBetween(position, point);
  return items.reduce<Item | undefined>(
    (best, item) => (best && away(best) <= away(item) ? best : item),
    undefined,
  );
}

function rotationOf({ rotation: [x, y, z, w], word }: Instance, dropsSmallTilts: boolean): Quadruple {
  const isTilted = Math.max(Math.abs(x), Math.abs(y)) > SMALL_TILT || (word & KEEPS_TILT && x && y);
  if (dropsSmallTilts && !isTilted) {
    const half = Math.acos(Math.max(-1, Math.min(1, w))) * (z >= 0 ? -1 : 1);
    return [0, 0, Math.sin(half), Math.cos(half)];
  }
  const length = Math.hypot(x, y, z, w);
  return length > 0 ? [-x / length, -y / length, -z / length, w / length] : [0, 0, 0, 1];
}

/** A LOD's name matches its model's after the first three characters. */
function linkByName(placements: Placement[]): void {
  const endOf = ({ model }: Placement): string => model.name.slice(3);
  for (const placement of placements) placement.isLod = placement.model.distance > LOD_DISTANCE;
  const lods = new Map(
    groupBy(
      placements.filter(({ isLod }) => isLod),
      endOf,
    ),
  );
  for (const child of placements.filter(({ isLod }) => !isLod))
    child.lod = nearestTo(child.position, lods.get(endOf(child)) ?? [])?.number ?? -1;
}

/** Gives each row its model, its turn and its LOD. A row whose id is not defined is left out, as in the game. */
export function placementsOf(
  districts: readonly District[],
  definitions: ReadonlyMap<number, Definition>,
  form: MapRecord['rows'],
): Placement[] {
  const isLinked = form === 'linked';
  let first = 0;
  const placements = districts.flatMap(({ instances, textRows }) => {
    const own = instances.map((instance, row): Placement | undefined => {
      const model = instance && definitions.get(instance.id);
      if (!model) return undefined;
      const { position, word, lod } = instance;
      return {
        number: first + row,
        model,
        area: word & 255,
        position,
        rotation: rotationOf(instance, isLinked),
        isLod: false,
        lod: lod >= 0 && lod < textRows ? first + lod : -1,
      };
    });
    for (const child of own) {
      const lod = child && own[child.lod - first];
      if (lod) lod.isLod = true;
    }
    first += instances.length;
    return own.filter((placement) => placement !== undefined);
  });
  if (!isLinked) linkByName(placements);
  return placements;
}

/** In the world, by column. */
export function matrixOf({ rotation, position }: Pick<Placement, 'rotation' | 'position'>): number[] {
  return mat4.fromRotationTranslation([], rotation, position) as number[];
}
