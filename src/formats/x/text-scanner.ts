import { latin1Text } from '../binary/bytes.js';
import type { Span, XKeyBlock } from './document.js';
import { readDecimals, readPlainKeys } from './plain-keys.js';
import { Scanner, type Token } from './scanner.js';

const [TAB, LF, CR, SPACE, QUOTE, HASH, COMMA, SLASH] = [9, 10, 13, 32, 34, 35, 44, 47];
const [SEMICOLON, LESS_THAN, OPEN, CLOSE] = [59, 60, 123, 125];

const GUID = /^<\s*([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\s*>/i;
const LONGEST_GUID = 48;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** As C runtimes print them: -1.#IND00, 1.#QNAN0, -nan(ind), inf. */
const NOT_FINITE = /^[-+]?(1\.#|nan\b|inf\b)/i;

const isGap = (byte: number): boolean => byte <= SPACE || byte === COMMA || byte === SEMICOLON;
const endsWord = (byte: number): boolean => isGap(byte) || byte === OPEN || byte === CLOSE;

/** Works on bytes, so that names keep theirs and a large file never becomes one string. */
export class TextScanner extends Scanner {
  next(): Token {
    const start = (this.start = this.offset = this.skipGap(this.offset));
    const byte = this.body[start];
    if (byte === undefined) return 'end';
    if (byte === OPEN || byte === CLOSE) {
      this.offset++;
      return byte === OPEN ? 'open' : 'close';
    }
    const guid = this.guidAt(start);
    if (guid) {
      this.offset += guid[0].length;
      return 'guid';
    }
    this.offset = byte === QUOTE ? this.endOfString(start) : this.endOfWord(start);
    return 'word';
  }

  nextNumber(): number | undefined {
    const end = this.endOfWord((this.start = this.skipGap(this.offset)));
    const word = latin1Text(this.body, this.start, end);
    const value = DECIMAL.test(word) ? Number(word) : NOT_FINITE.test(word) ? NaN : undefined;
    if (value !== undefined) this.offset = end;
    return value;
  }

  override readPlainKeys(block: XKeyBlock, first: number): number {
    return readPlainKeys(this.body, this, block, first);
  }

  override readNumbers(target: Float64Array, what: string): Float64Array {
    const end = readDecimals(this.body, this.offset, target, 0, target.length);
    if (end < 0) return super.readNumbers(target, what);
    this.offset = end;
    return target;
  }

  skipObject(depth: number): void {
    const { body } = this;
    let level = depth;
    for (let at = this.skipGap(this.offset); at < body.length; at = this.skipGap(at)) {
      const byte = body[at];
      if (byte === OPEN) {
        this.start = at++;
        this.checkDepth(++level);
      } else if (byte === CLOSE) {
        this.start = at++;
        this.offset = at;
        if (--level < depth) return;
      } else at = byte === QUOTE ? this.endOfString(at) : this.endOfWord(at);
    }
    throw this.truncated();
  }

  numbersLeft(): number {
    return (this.body.length - this.offset) / 2;
  }

  bytesOf({ start, end }: Span): Uint8Array {
    return this.body.subarray(start, end);
  }

  guid(): string {
    return this.guidAt(this.start)?.[1]?.toLowerCase() ?? '';
  }

  peekSeparators(): string {
    const gap = latin1Text(this.body, this.offset, this.skipGap(this.offset));
    return gap.replace(/(#|\/\/).*|[^,;]/g, '');
  }

  endOfObject(): number {
    let at = this.offset;
    while (this.body[at] === SPACE || this.body[at] === TAB) at++;
    return this.opensComment(at) ? this.endOfLine(at) : this.offset;
  }

  protected isString(token: Token): boolean {
    return token === 'word' && this.body[this.start] === QUOTE;
  }

  protected isGuidNext(): boolean {
    return this.guidAt(this.skipGap(this.offset)) !== null;
  }

  protected lineAt(offset: number): number {
    const { body } = this;
    let line = 1;
    for (let at = 0; at < offset; at++) {
      if (body[at] === LF || (body[at] === CR && body[at + 1] !== LF)) line++;
    }
    return line;
  }

  /** Comments open only here, between tokens: the "#" in 1.#IND00 is part of the number. */
  private skipGap(from: number): number {
    const { body } = this;
    let at = from;
    while (at < body.length) {
      if (isGap(body[at] ?? 0)) at++;
      else if (this.opensComment(at)) at = this.endOfLine(at);
      else break;
    }
    return at;
  }

  private opensComment(at: number): boolean {
    const byte = this.body[at];
    return byte === HASH || (byte === SLASH && this.body[at + 1] === SLASH);
  }

  private endOfLine(from: number): number {
    const { body } = this;
    let at = from;
    while (at < body.length && body[at] !== LF && body[at] !== CR) at++;
    return at;
  }

  private endOfWord(from: number): number {
    const { body } = this;
    let at = from;
    while (at < body.length && !endsWord(body[at] ?? 0)) at++;
    return at;
  }

  /** There are no escapes: Windows paths end in a backslash. */
  private endOfString(opening: number): number {
    const closing = this.body.indexOf(QUOTE, opening + 1);
    if (closing < 0) throw this.error('X_TRUNCATED', 'A string opens here and never closes.', opening);
    return closing + 1;
  }

  private guidAt(at: number): RegExpExecArray | null {
    return this.body[at] === LESS_THAN ? GUID.exec(latin1Text(this.body, at, at + LONGEST_GUID)) : null;
  }
}
