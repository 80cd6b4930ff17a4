import { uint8ArrayToHex } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { int32At, latin1Bytes, tagAt, uint32At } from './bytes.js';
import { readName } from './names.js';

/** It starts the codes of a cursor's refusals, as in IFP_TRUNCATED. */
export type BinaryFormat = 'ANM' | 'DFF' | 'GXT' | 'IFP' | 'IPL' | 'TXD';

/**
 * Reads little-endian fields in order. Every step is checked against the end of the bytes, and each
 * `what` is a noun phrase that completes the refusal: "The file ends at byte 90, inside a track header."
 */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    private readonly format: BinaryFormat,
    public offset = 0,
  ) {}

  /** Steps over `size` bytes and returns where they start. */
  take(size: number, what: string): number {
    const start = this.offset;
    if (size > this.bytes.length - start) {
      throw new InputError(
        `${this.format}_TRUNCATED`,
        `The file ends at byte ${this.bytes.length}, but ${what} would take bytes ${start} to ${start + size}.`,
      );
    }
    this.offset += size;
    return start;
  }

  uint32(what: string): number {
    return uint32At(this.bytes, this.take(4, what));
  }

  int32(what: string): number {
    return int32At(this.bytes, this.take(4, what));
  }

  name(width: number, what: string): string {
    return readName(this.bytes, this.take(width, what), width);
  }

  /** Reads how many `items` follow, and refuses more than the rest of the file could hold. */
  count(leastItemSize: number, items: string): number {
    const count = this.uint32(`the number of ${items}`);
    const left = this.bytes.length - this.offset;
    if (count * leastItemSize > left) {
      throw new InputError(
        `${this.format}_TRUNCATED`,
        `Byte ${this.offset - 4} announces ${count} ${items}, more than the ${left} bytes left can hold.`,
      );
    }
    return count;
  }

  /** Reads a chunk header that must bear one of `tags`. */
  chunk<Tag extends string>(...tags: Tag[]): { tag: Tag; size: number } {
    const expected = tags.join(' or ');
    const start = this.take(8, `the ${expected} header`);
    const found = tagAt(this.bytes, start);
    const tag = tags.find((candidate) => candidate === found);
    if (tag === undefined) throw this.damaged(start, `${expected} should be here, not ${showTag(found)}`);
    return { tag, size: uint32At(this.bytes, start + 4) };
  }

  damaged(offset: number, problem: string): InputError {
    return new InputError(`${this.format}_DAMAGED`, `The file is damaged at byte ${offset}: ${problem}.`);
  }
}

function showTag(tag: string): string {
  return /^[ -~]+$/.test(tag) ? `"${tag}"` : `0x${uint8ArrayToHex(latin1Bytes(tag))}`;
}
