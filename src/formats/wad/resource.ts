import { InputError } from '../../core/input-error.js';
import { viewOf } from '../binary/bytes.js';
import { readName } from '../binary/names.js';

const POINTER_BASE = 0x50000000;
const LONGEST_NAME = 128;

export function damagedWad(problem: string): InputError {
  return new InputError('WAD_DAMAGED', `The file is damaged, or holds no animations: ${problem}.`);
}

/** The inflated memory of a GTA IV resource. Every pointer and count is checked against it. */
export class Resource {
  private readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  private within(at: number, size: number): number {
    if (at < 0 || at + size > this.bytes.length) throw damagedWad('a pointer leads outside it');
    return at;
  }

  uint8(at: number): number {
    return this.view.getUint8(this.within(at, 1));
  }

  uint16(at: number): number {
    return this.view.getUint16(this.within(at, 2), true);
  }

  uint32(at: number): number {
    return this.view.getUint32(this.within(at, 4), true);
  }

  float(at: number): number {
    return this.view.getFloat32(this.within(at, 4), true);
  }

  /** Where the pointer at `at` leads, which must have room for `size` bytes. */
  pointer(at: number, size = 1): number {
    return this.within(this.uint32(at) - POINTER_BASE, size);
  }

  array(at: number, itemSize: number): { start: number; count: number } {
    const count = this.uint16(at + 4);
    return { start: count === 0 ? 0 : this.pointer(at, count * itemSize), count };
  }

  pointers(at: number): number[] {
    const { start, count } = this.array(at, 4);
    return Array.from({ length: count }, (_, index) => this.pointer(start + 4 * index));
  }

  text(at: number): string {
    return readName(this.bytes, this.pointer(at), LONGEST_NAME);
  }

  /** The number of up to 32 bits that starts `first` bits after `start`, lowest bit first. */
  bits(start: number, first: number, width: number): number {
    const at = start + (first >>> 3);
    // Nearly every value lies within one word, and a game has tens of millions.
    if (width <= 24 && at + 4 <= this.bytes.length)
      return (this.view.getUint32(at, true) >>> (first & 7)) & ((1 << width) - 1);
    let value = 0;
    for (let byte = (first + width - 1) >>> 3; byte >= first >>> 3; byte--)
      value = value * 256 + this.uint8(start + byte);
    return Math.floor(value / (1 << (first & 7))) % 2 ** width;
  }
}
