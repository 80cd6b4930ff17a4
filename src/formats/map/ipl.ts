import type { Diagnostic } from '../../core/diagnostic.js';
import type { MapRecord } from '../../core/game-maps.js';
import { float32At, int32At, tagAt } from '../binary/bytes.js';
import { Cursor } from '../binary/cursor.js';
import { isNumber, mapRows, numbersIn, TOO_MANY_NUMBERS } from './rows.js';

type Triple = [x: number, y: number, z: number];

export interface Instance {
  id: number;
  position: Triple;
  /** As stored, which is the inverse of its turn. */
  rotation: [x: number, y: number, z: number, w: number];
  /** The area is its lowest byte. */
  word: number;
  /** A row of the text file, or -1. */
  lod: number;
}

/** Where the player stands after going through a door. */
export interface Door {
  name: string;
  area: number;
  position: Triple;
}

export interface Ipl {
  /** Null for a row that cannot be read. It keeps its number, by which others name their LOD. */
  instances: (Instance | null)[];
  doors: Door[];
  diagnostics: Diagnostic[];
}

const INSTANCE_SIZE = 40;
/** After a row's id and name. */
const MOST_NUMBERS = { linked: 9, scaled: 10, 'scaled with area': 11 };

function instanceOf(id: number, word: number, place: number[], lod = -1): Instance {
  const [x = 0, y = 0, z = 0] = place;
  return { id, position: [x, y, z], rotation: place.slice(-4) as Instance['rotation'], word, lod };
}

/** The name and the scale are ignored, as in the game. */
function textInstance([id = '', , ...rest]: string[], form: MapRecord['rows']): Instance | undefined {
  const hasArea = form === 'linked' || (form === 'scaled with area' && rest.length > 10);
  const numbers = numbersIn([id, ...(hasArea ? [] : ['0']), ...rest], form === 'linked' ? 10 : 12);
  if (!numbers) return undefined;
  const [model = 0, word = 0, ...place] = numbers;
  const lod = form === 'linked' ? place.pop() : undefined;
  return instanceOf(model, word, place, lod);
}

function doorOf(fields: string[]): Door | undefined {
  const numbers = numbersIn(fields, 13);
  const [x = 0, y = 0, z = 0, , area = 0] = numbers?.slice(7) ?? [];
  // A door with no name has empty quotes, which leave no field.
  const name = fields.length > 17 ? fields[13] : undefined;
  return numbers && name ? { name: name.toUpperCase(), area, position: [x, y, z] } : undefined;
}

function readText(bytes: Uint8Array, form: MapRecord['rows']): Ipl {
  const ipl: Ipl = { instances: [], doors: [], diagnostics: [] };
  let section: string | undefined;
  for (const row of mapRows(bytes, ipl.diagnostics)) {
    const { fields } = row;
    if (fields[0] === 'end') section = undefined;
    else if (section === undefined && fields.length === 1) section = fields[0];
    else if (section === undefined) row.warn('It stands outside any section, such as inst, and is left out.');
    else if (section === 'inst') {
      const instance = textInstance(fields, form);
      ipl.instances.push(instance ?? null);
      if (!instance) row.warn('It lacks a number of its id, position or rotation, and is left out.');
      else if (numbersIn(fields.slice(2), MOST_NUMBERS[form] + 1)) row.warn(TOO_MANY_NUMBERS);
    } else if (section === 'enex') {
      const door = doorOf(fields);
      if (door) ipl.doors.push(door);
    }
  }
  return ipl;
}

function readBinary(bytes: Uint8Array): Ipl {
  const cursor = new Cursor(bytes, 'IPL', 4);
  const length = cursor.count(INSTANCE_SIZE, 'instances');
  cursor.take(20, 'the header');
  cursor.offset = cursor.uint32('the header');
  const instances = Array.from({ length }, () => {
    const at = cursor.take(INSTANCE_SIZE, 'an instance');
    const place = [0, 4, 8, 12, 16, 20, 24].map((field) => float32At(bytes, at + field));
    if (!place.every(isNumber)) throw cursor.damaged(at, 'the place of an instance is not a number');
    return instanceOf(int32At(bytes, at + 28), int32At(bytes, at + 32), place, int32At(bytes, at + 36));
  });
  return { instances, doors: [], diagnostics: [] };
}

/** Reads a file of placements, text or binary. */
export function readIpl(bytes: Uint8Array, form: MapRecord['rows']): Ipl {
  return tagAt(bytes, 0) === 'bnry' ? readBinary(bytes) : readText(bytes, form);
}
