import { concatUint8Arrays } from 'uint8array-extras';
import { chunk, roundUp, tagAt, uint32At, zeroPadded } from './bytes.js';

// Our own container, for plain data that is mostly numbers: a tag, a JSON text, and then the typed arrays as they are.

const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array };
const TAG = 'CCP1';

/** What stands in the JSON for a value that JSON cannot hold. */
type Stub =
  | { $: keyof typeof ARRAYS; at: number; length: number }
  | { $: 'Map'; entries: [unknown, unknown][] }
  | { $: 'Infinity' };

/** An array that occurs twice is stored once. */
export function pack(value: unknown): Uint8Array {
  const stubs = new Map<ArrayBufferView, Stub>();
  const bodies: Uint8Array[] = [];
  let size = 0;
  const stubOf = (array: ArrayBufferView): Stub => {
    const $ = (array as Uint8Array)[Symbol.toStringTag] as keyof typeof ARRAYS;
    const stub = { $, at: size, length: array.byteLength / ARRAYS[$].BYTES_PER_ELEMENT };
    bodies.push(zeroPadded(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), 4));
    size += roundUp(array.byteLength, 4);
    stubs.set(array, stub);
    return stub;
  };
  // A Buffer would turn itself into a list of numbers before the replacer saw it, so its holder swaps it first.
  const swap = (item: unknown): unknown =>
    ArrayBuffer.isView(item) ? (stubs.get(item) ?? stubOf(item)) : item;
  const json = JSON.stringify(swap(value), (_, item: unknown) => {
    if (item instanceof Map) return { $: 'Map', entries: [...(item as Map<unknown, unknown>)] };
    if (item === Infinity) return { $: 'Infinity' };
    if (Array.isArray(item)) return item.map(swap);
    const isRecord = typeof item === 'object' && item !== null;
    return isRecord ? Object.fromEntries(Object.entries(item).map(([key, own]) => [key, swap(own)])) : item;
  });
  return concatUint8Arrays([zeroPadded(chunk(TAG, new TextEncoder().encode(json)), 4), ...bodies]);
}

/** Only for what `pack` wrote. */
export function unpack(bytes: Uint8Array): unknown {
  if (tagAt(bytes, 0) !== TAG) throw new Error('These bytes are not of this version of the program.');
  const end = 8 + uint32At(bytes, 4);
  const { buffer } = new Uint8Array(bytes.subarray(roundUp(end, 4)));
  return JSON.parse(new TextDecoder().decode(bytes.subarray(8, end)), (_, item: Stub | null) => {
    if (!item?.$) return item;
    if (item.$ === 'Infinity') return Infinity;
    return item.$ === 'Map' ? new Map(item.entries) : new ARRAYS[item.$](buffer, item.at, item.length);
  });
}
