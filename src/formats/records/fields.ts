import { InputError } from '../../core/input-error.js';

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** How one value of a record is read from tokens and printed as tokens. */
export interface Field<T> {
  /** Tokens taken; Infinity takes the rest of the row. */
  width: number;
  /** Completes "must be ...". */
  expects: string;
  /** Gives undefined when the tokens do not fit. */
  read(tokens: string[]): T | undefined;
  /** Throws an InputError for a value that would not read back. */
  print(value: T): string[];
  optional?: boolean;
  /** Tokens that differ in spelling may still be the same value. */
  numeric?: boolean;
  /** The longest name that the game has room for. */
  maxLength?: number;
  range?: readonly [number, number];
  /** Marks a reference to a cast member, and gives the number of the first one. */
  firstSubject?: 0 | 1;
  /** Marks a position in the world, which moves with the scene. */
  inWorld?: boolean;
}

const INTEGER = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?f?$/i;
const LONGEST_NAME = 255;
const LARGEST_FLOAT = 1e20;

function refuse(value: unknown, expects: string): never {
  const shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 80)) : String(value);
  throw new InputError('INVALID_VALUE', `${shown} cannot be written: it must be ${expects}.`);
}

const isInt32 = (value: number): boolean => (value | 0) === value;

export const integer: Field<number> = {
  width: 1,
  numeric: true,
  expects: 'a whole number',
  // Adding 0 turns -0 into 0, which is how it will come back from the catalog.
  read: ([token = '']) => (INTEGER.test(token) && isInt32(Number(token)) ? Number(token) + 0 : undefined),
  print: (value) => (isInt32(value) ? [String(value)] : refuse(value, 'a whole number that fits 32 bits')),
};

export function decimal(places = 6, suffix = ''): Field<number> {
  return {
    width: 1,
    numeric: true,
    expects: 'a number with a decimal point',
    read([token = '']) {
      const value = DECIMAL.test(token) ? parseFloat(token) : NaN;
      return Number.isFinite(Math.fround(value)) ? value + 0 : undefined;
    },
    print: (value) =>
      Math.abs(value) < LARGEST_FLOAT
        ? [value.toFixed(places) + suffix]
        : refuse(value, 'a number below 1e20'),
  };
}

export const float = decimal();

function text(pattern: RegExp, expects: string): Field<string> {
  return {
    width: 1,
    expects: 'a name',
    read: ([token]) => token,
    print: (value) =>
      // Such a start would turn the row into a tag or a comment.
      pattern.test(value) && !/^[[;]|(^|\s)(#|\/\/)/.test(value) && value.length <= LONGEST_NAME
        ? [value]
        : refuse(value, `${expects}, that does not start with [ ; # or //`),
  };
}

export const name = text(/^[!-+\--~]+$/, 'a name in plain ASCII with no space, comma or line break');
export const spacedName = text(
  /^[!-+\--~]+( +[!-+\--~]+)*$/,
  'a name in plain ASCII with no comma or line break',
);
export const wholeLine = text(/^[!-~]([\t -~]*[!-~])?$/, 'one line of plain ASCII');

/** A fixed number of values in a row; with no `count`, all that remain. */
export function listOf<T>(item: Field<T>, count = Infinity): Field<T[]> {
  return {
    width: item.width * count,
    numeric: item.numeric,
    maxLength: item.maxLength,
    expects: count === Infinity ? `${item.expects} each` : `${item.width * count} numbers`,
    read(tokens) {
      const values: T[] = [];
      for (let start = 0; start < tokens.length; start += item.width) {
        const value = item.read(tokens.slice(start, start + item.width));
        if (value === undefined) return undefined;
        values.push(value);
      }
      return values;
    },
    print: (values) =>
      count === Infinity || values.length === count
        ? values.flatMap((value) => item.print(value))
        : refuse(`A list of ${values.length}`, `a list of ${count}`),
  };
}

const threeFloats = listOf(float, 3);

export const vec3: Field<Vec3> = {
  ...threeFloats,
  read(tokens) {
    const [x, y, z] = threeFloats.read(tokens) ?? [];
    return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z };
  },
  print: ({ x, y, z }) => threeFloats.print([x, y, z]),
};

export const worldPosition: Field<Vec3> = { ...vec3, inWorld: true };

/** A trailing field that rows may leave out. */
export function optional<T>(field: Field<T>): Field<T | null> {
  return { ...field, optional: true, print: (value) => (value === null ? [] : field.print(value)) };
}

/** Refuses to print words that mean something else to the format. */
export function except(keywords: readonly string[], field: Field<string>): Field<string> {
  return {
    ...field,
    print: (value) =>
      keywords.includes(value.toLowerCase())
        ? refuse(value, 'something other than a keyword of the file')
        : field.print(value),
  };
}

export const nameUpTo = (maxLength: number): Field<string> => ({ ...name, maxLength });
export const integerIn = (min: number, max: number): Field<number> => ({ ...integer, range: [min, max] });
export const subjectFrom = (firstSubject: 0 | 1): Field<number> => ({ ...integer, firstSubject });
