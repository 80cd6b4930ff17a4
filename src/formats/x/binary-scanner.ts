import { uint8ArrayToHex } from 'uint8array-extras';
import { latin1Bytes, uint16At, uint32At, viewOf } from '../binary/bytes.js';
import { isDeclarationToken, TOKEN } from './binary-tokens.js';
import type { Span } from './document.js';
import { Scanner, type Token } from './scanner.js';

const GUID_BYTES = 16;
const NAME_HEAD_BYTES = 6;
const PADDING = 0;

/** Exporters break an object's numbers into lists as they please, so the lists are read as one queue. */
export class BinaryScanner extends Scanner {
  private leftInList = 0;
  private listHoldsFloats = false;
  private readonly view: DataView;

  constructor(
    body: Uint8Array,
    private readonly floatBytes: number,
  ) {
    super(body);
    this.view = viewOf(body);
  }

  next(): Token {
    if (this.fillList()) {
      this.start = this.take(this.leftInList * this.itemBytes());
      this.leftInList = 0;
      return 'data';
    }
    this.start = this.offset;
    if (this.offset + 2 > this.body.length) return 'end';
    const token = uint16At(this.body, this.take(2));
    switch (token) {
      case TOKEN.open:
        return 'open';
      case TOKEN.close:
        return 'close';
      case TOKEN.template:
        return 'word';
      case TOKEN.name:
      case TOKEN.string:
        this.take(this.readLength());
        return token === TOKEN.name ? 'word' : 'data';
      case TOKEN.guid:
        this.take(GUID_BYTES);
        return 'guid';
      default:
        if (isDeclarationToken(token)) return 'data';
        throw this.error('X_SYNTAX', `${token} is not a token of the binary format.`);
    }
  }

  nextNumber(): number | undefined {
    if (!this.fillList()) return undefined;
    this.leftInList--;
    const at = (this.start = this.take(this.itemBytes()));
    if (!this.listHoldsFloats) return uint32At(this.body, at);
    return this.floatBytes === 4 ? this.view.getFloat32(at, true) : this.view.getFloat64(at, true);
  }

  override readDword(what: string): number {
    const value = super.readDword(what);
    if (!this.listHoldsFloats) return value;
    throw this.error('X_BAD_NUMBER', `Expected ${what}, but found a list of floats.`);
  }

  skipObject(depth: number): void {
    for (let level = depth; level >= depth;) {
      const token = this.next();
      if (token === 'end') throw this.truncated();
      if (token === 'open') this.checkDepth(++level);
      if (token === 'close') level--;
    }
  }

  numbersLeft(): number {
    return (this.body.length - this.offset) / 4;
  }

  bytesOf({ start, end }: Span): Uint8Array {
    if (uint16At(this.body, start) === TOKEN.template) return latin1Bytes('template');
    return this.body.subarray(start + NAME_HEAD_BYTES, end);
  }

  guid(): string {
    return uint8ArrayToHex(this.body.subarray(this.offset - GUID_BYTES, this.offset));
  }

  peekSeparators(): null {
    return null;
  }

  endOfObject(): number {
    return this.offset;
  }

  protected isString(token: Token): boolean {
    return token === 'data' && uint16At(this.body, this.start) === TOKEN.string;
  }

  protected isGuidNext(): boolean {
    return this.offset + 2 <= this.body.length && uint16At(this.body, this.offset) === TOKEN.guid;
  }

  protected lineAt(): undefined {
    return undefined;
  }

  /** Moves over separators and list heads, and tells whether a number comes next. */
  private fillList(): boolean {
    while (this.leftInList === 0 && this.offset + 2 <= this.body.length) {
      const token = uint16At(this.body, this.offset);
      const isList = token === TOKEN.integerList || token === TOKEN.floatList;
      const isGap = token === TOKEN.comma || token === TOKEN.semicolon || token === PADDING;
      if (!isList && !isGap && token !== TOKEN.integer) break;
      this.take(2);
      if (isGap) continue;
      this.listHoldsFloats = token === TOKEN.floatList;
      this.leftInList = isList ? this.readLength() : 1;
    }
    return this.leftInList > 0;
  }

  private itemBytes(): number {
    return this.listHoldsFloats ? this.floatBytes : 4;
  }

  private readLength(): number {
    return uint32At(this.body, this.take(4));
  }

  /** Moves on by `count` bytes, and returns where they start. */
  private take(count: number): number {
    const start = this.offset;
    if (start + count > this.body.length) throw this.truncated();
    this.offset += count;
    return start;
  }
}
