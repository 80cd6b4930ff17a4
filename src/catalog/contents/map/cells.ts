// The map's spatial index is a grid. A cell holds its placements as one run of 32-bit floats, as the games keep them.
import type { Triple } from '../../../animation/model/model.js';
import type { Definition } from '../../../formats/ide/read.js';
import type { Placement } from '../../../stage/set/map.js';

const SIDE = 200;
/** Whatever lies beyond this many cells from the middle shares the outermost. */
const EDGE = 128;
const WIDTH = 12;

const lineOf = (value: number): number =>
  EDGE + Math.max(-EDGE, Math.min(EDGE - 1, Math.floor(value / SIDE)));

export const cellOf = ([x, y]: Triple): number => 2 * EDGE * lineOf(x) + lineOf(y);

/** Those that hold whatever is within `reach` of one of the points. */
export function cellsAround(points: readonly Triple[], reach: number): number[] {
  const boxes = points.map(([x, y]) => [x - reach, x + reach, y - reach, y + reach].map(lineOf));
  const cells = new Set<number>();
  for (const [west = 0, east = 0, south = 0, north = 0] of new Map(
    boxes.map((box) => [box.join(), box]),
  ).values())
    for (let column = west; column <= east; column++)
      for (let row = south; row <= north; row++) cells.add(2 * EDGE * column + row);
  return [...cells];
}

/** `indexOf` numbers the models, whose own ids may be any number. */
export function packCell(
  placements: readonly Placement[],
  indexOf: (model: Definition) => number,
): Uint8Array<ArrayBuffer> {
  const values = new Float32Array(WIDTH * placements.length);
  placements.forEach(({ model, number, area, isLod, lod, position, rotation }, at) =>
    values.set([indexOf(model), number, area, Number(isLod), lod, ...position, ...rotation], WIDTH * at),
  );
  return new Uint8Array(values.buffer);
}

export const valuesIn = (cell: Uint8Array): Float32Array => new Float32Array(new Uint8Array(cell).buffer);

export const modelsIn = (values: Float32Array): number[] => [...values.filter((_, at) => at % WIDTH === 0)];

export function placementsIn(values: Float32Array, models: ReadonlyMap<number, Definition>): Placement[] {
  return Array.from({ length: values.length / WIDTH }, (_, row) => {
    const at = (column: number): number => values[WIDTH * row + column] ?? 0;
    return {
      model: models.get(at(0)) as Definition,
      number: at(1),
      area: at(2),
      isLod: at(3) === 1,
      lod: at(4),
      position: [at(5), at(6), at(7)],
      rotation: [at(8), at(9), at(10), at(11)],
    };
  });
}
