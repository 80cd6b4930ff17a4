import type { Diagnostic } from '../../core/diagnostic.js';
import type { TimecycLayout } from '../../core/game-maps.js';
import { InputError } from '../../core/input-error.js';
import { mapRows, numbersIn, TOO_MANY_NUMBERS } from './rows.js';

export type Rgb = [red: number, green: number, blue: number];

/** Colours run from 0 to 255. */
export interface Light {
  ambient: Rgb;
  actorAmbient: Rgb;
  sunlight: Rgb;
  skyTop: Rgb;
  skyBottom: Rgb;
  /** The factor on the whole picture. */
  filter: Rgb;
  farClip: number;
  fogStart: number;
}

export interface Timecyc {
  /** A row that cannot be read keeps its place, with the light of the one before. */
  rows: Light[];
  diagnostics: Diagnostic[];
}

function lightOf(numbers: number[], { columns, filters }: TimecycLayout): Light {
  const at = (column: number): number => numbers[column] ?? 0;
  const rgb = (column?: number): Rgb =>
    column === undefined ? [0, 0, 0] : [at(column), at(column + 1), at(column + 2)];
  // Each filter adds the picture to itself. The game doubles its alpha within a byte.
  const factor = (channel: number): number =>
    filters.reduce((sum, start) => sum + (at(start + channel) * ((2 * at(start)) % 256)) / 255 ** 2, 1);
  return {
    ambient: rgb(0),
    actorAmbient: rgb(columns.actorAmbient),
    sunlight: rgb(columns.sunlight),
    skyTop: rgb(columns.skyTop),
    skyBottom: rgb(columns.skyBottom),
    filter: [factor(1), factor(2), factor(3)],
    farClip: at(columns.farClip),
    fogStart: at(columns.farClip + 1),
  };
}

export function readTimecyc(bytes: Uint8Array, layout: TimecycLayout): Timecyc {
  const timecyc: Timecyc = { rows: [], diagnostics: [] };
  for (const row of mapRows(bytes, timecyc.diagnostics)) {
    if (row.fields[0].startsWith('/')) continue;
    const numbers = numbersIn(row.fields, layout.width);
    const light = numbers ? lightOf(numbers, layout) : timecyc.rows.at(-1);
    if (!light) throw new InputError('BAD_ROW', `Its first row lacks some of its ${layout.width} numbers.`);
    if (!numbers) row.warn(`It lacks some of its ${layout.width} numbers, so the row before stands in.`);
    // Some editions have one column more.
    if (numbersIn(row.fields, layout.width + 2)) row.warn(TOO_MANY_NUMBERS);
    timecyc.rows.push(light);
  }
  return timecyc;
}
