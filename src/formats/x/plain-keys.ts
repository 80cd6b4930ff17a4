// The quick way through the keys of a text block, which are nearly all of a large file. It makes no strings, and
// its loops are kept small because a command that reads one file spends as long compiling them as running them.

import type { XKeyBlock } from './document.js';

const [SPACE, COMMA, MINUS, DOT, ZERO, NINE, SEMICOLON] = [32, 44, 45, 46, 48, 57, 59];
/** Up to 15 digits, a whole number divided by a power of ten is rounded just as `Number` would. */
const MAX_LENGTH = 15;
/** Stands for a byte past the end: neither a gap nor a digit. */
const END = 256;

/**
 * Takes keys of plain decimals from `first` on, moving `cursor` past each. Returns the index of the first key with
 * anything else in it, such as a comment, an exponent or a mistake.
 */
export function readPlainKeys(
  body: Uint8Array,
  cursor: { offset: number },
  { times, values, width }: XKeyBlock,
  first: number,
): number {
  for (let key = first; key < times.length; key++) {
    // The time and the count of values borrow the place of the values.
    const slot = key * width;
    const afterHead = readDecimals(body, cursor.offset, values, slot, slot + 2);
    const time = values[slot] ?? NaN;
    if (afterHead < 0 || time !== time >>> 0 || values[slot + 1] !== width) return key;
    const afterValues = readDecimals(body, afterHead, values, slot, slot + width);
    if (afterValues < 0) return key;
    times[key] = time;
    cursor.offset = afterValues;
  }
  return times.length;
}

/** Fills `target` from `start` to `end`. Returns the offset after the last number, or -1 if one is not plain. */
export function readDecimals(
  body: Uint8Array,
  offset: number,
  target: Float64Array,
  start: number,
  end: number,
): number {
  let at = offset;
  let byte = body[at] ?? END;
  for (let slot = start; slot < end; slot++) {
    while (byte <= SPACE || byte === COMMA || byte === SEMICOLON) byte = body[++at] ?? END;
    const isNegative = byte === MINUS;
    if (isNegative) byte = body[++at] ?? END;

    const firstDigit = at;
    let mantissa = 0;
    let scale = 1;
    for (; byte >= ZERO && byte <= NINE; byte = body[++at] ?? END) mantissa = mantissa * 10 + (byte - ZERO);
    if (at === firstDigit) return -1;
    if (byte === DOT) {
      for (byte = body[++at] ?? END; byte >= ZERO && byte <= NINE; byte = body[++at] ?? END) {
        mantissa = mantissa * 10 + (byte - ZERO);
        scale *= 10;
      }
    }
    if (at - firstDigit > MAX_LENGTH || !(byte === COMMA || byte === SEMICOLON || byte <= SPACE)) return -1;
    // Going through the array keeps this in floats: whole numbers cannot be -0, and meeting one would recompile it.
    target[slot] = mantissa;
    target[slot] = (target[slot] ?? 0) / (isNegative ? -scale : scale);
  }
  return at;
}
