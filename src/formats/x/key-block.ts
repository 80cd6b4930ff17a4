import type { XKeyBlock, XKeyKind } from './document.js';
import type { Scanner } from './scanner.js';

/** By key type. Microsoft documents 3 for a matrix, and exporters write 4. */
const KEY_TYPES: readonly { kind: XKeyKind; width: number }[] = [
  { kind: 'ROTATION', width: 4 },
  { kind: 'SCALE', width: 3 },
  { kind: 'POSITION', width: 3 },
  { kind: 'MATRIX', width: 16 },
  { kind: 'MATRIX', width: 16 },
];

/** AnimationKey content = keyType keyCount (time valueCount value*)* "}" */
export function readKeyBlock(scanner: Scanner): XKeyBlock {
  const keyType = scanner.readDword('a key type');
  const shape = KEY_TYPES[keyType];
  if (!shape) {
    const choices = '0 (rotation), 1 (scale), 2 (position), and 3 or 4 (matrix)';
    throw scanner.error('X_BAD_KEY', `There is no key type ${keyType}. The types are ${choices}.`);
  }

  const count = scanner.readDword('a key count');
  const countAt = scanner.start;
  if (count * (2 + shape.width) > scanner.numbersLeft()) {
    throw scanner.error(
      'X_BAD_COUNT',
      `The block declares ${count} keys, more than the rest of the file can hold.`,
    );
  }
  const { kind, width } = shape;
  const block = {
    keyType,
    kind,
    width,
    times: new Uint32Array(count),
    values: new Float64Array(count * width),
  };
  // A key that the quick way cannot take is read on its own, which also says what is wrong with it.
  for (let key = scanner.readPlainKeys(block, 0); key < count; key = scanner.readPlainKeys(block, key + 1)) {
    readKey(scanner, block, key);
  }

  const terminator = count > 0 ? scanner.peekSeparators() : null;
  if (terminator !== null && terminator !== ';;;') {
    scanner.warn(
      'X_BAD_TERMINATOR',
      'The last key of this block does not end in ";;;". Some loaders refuse that.',
      scanner.offset,
    );
  }
  const after = scanner.next();
  if (after === 'end') throw scanner.truncated();
  if (after !== 'close') {
    throw scanner.error(
      'X_BAD_COUNT',
      `The block declares ${count} keys, but does not close after them.`,
      countAt,
    );
  }
  if (!isAscending(block.times)) {
    scanner.warn(
      'X_UNSORTED_KEYS',
      'The times of this block are out of order. Some loaders drop such keys.',
      countAt,
    );
  }
  return block;
}

function readKey(scanner: Scanner, { kind, width, times, values }: XKeyBlock, key: number): void {
  times[key] = scanner.readDword('a key time');
  const valueCount = scanner.readDword('a count of values');
  if (valueCount !== width) {
    throw scanner.error('X_BAD_KEY', `A ${kind.toLowerCase()} key has ${width} values, not ${valueCount}.`);
  }
  for (let at = key * width, end = at + width; at < end; at++) {
    const value = scanner.readNumber('a key value');
    values[at] = Number.isFinite(value) ? value : 0;
    if (values[at] !== value)
      scanner.warn('X_NOT_FINITE', 'A key value is infinite or not a number, and is read as 0.');
  }
}

export function isAscending(times: Uint32Array): boolean {
  for (let key = 1; key < times.length; key++) {
    if ((times[key] ?? 0) < (times[key - 1] ?? 0)) return false;
  }
  return true;
}
