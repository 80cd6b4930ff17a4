import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { MAX_DWORD, type Span, type XKeyBlock } from './document.js';
import { decodeName } from './names.js';

/** `data` is anything that has no bearing on structure, such as a list of numbers. */
export type Token = 'word' | 'guid' | 'open' | 'close' | 'data' | 'end';

const WARNINGS_PER_CODE = 20;

/** What text and binary bodies have in common: one grammar, in which separators mean nothing. */
export abstract class Scanner {
  /** Where the latest token or number starts. */
  start = 0;
  /** Where it ends. */
  offset = 0;
  readonly diagnostics: Diagnostic[] = [];
  private readonly warningCounts = new Map<string, number>();

  constructor(protected readonly body: Uint8Array) {}

  abstract next(): Token;
  /** The next number, or undefined where something else comes first. May be NaN or infinite. */
  abstract nextNumber(): number | undefined;
  /** Moves past the brace that closes the current object, which lies `depth` objects deep. */
  abstract skipObject(depth: number): void;
  /** The most numbers that the rest of the body could hold. */
  abstract numbersLeft(): number;
  /** The characters of a word, or of a run of words. */
  abstract bytesOf(words: Span): Uint8Array;
  /** The latest token, which is a GUID, in a form that equal GUIDs of this file share. */
  abstract guid(): string;
  /** The separators that come next, or null in an encoding that has none. */
  abstract peekSeparators(): string | null;
  /** Where the object just closed ends, counting a comment on the same line. */
  abstract endOfObject(): number;
  /** Of the latest token. */
  protected abstract isString(token: Token): boolean;
  protected abstract isGuidNext(): boolean;
  protected abstract lineAt(offset: number): number | undefined;

  span(): Span {
    return { start: this.start, end: this.offset };
  }

  /** Moves past a GUID if one comes next. */
  takeGuid(): string | null {
    if (!this.isGuidNext()) return null;
    this.next();
    return this.guid();
  }

  /** Fills in keys from `first` on, as far as an encoding has a quick way, and returns the first one it left. */
  readPlainKeys(_block: XKeyBlock, first: number): number {
    return first;
  }

  /** `what` names the value for a message, such as "a key time". */
  readNumber(what: string): number {
    const value = this.nextNumber();
    if (value !== undefined) return value;
    const token = this.next();
    if (token === 'end') throw this.truncated();
    if (token === 'close')
      throw this.error('X_BAD_COUNT', `The object closes where ${what} should be. Check its counts.`);
    throw this.error('X_BAD_NUMBER', `Expected ${what}, but found something that is not a number.`);
  }

  /** Fills `target`. What is not finite is read as 0. */
  readNumbers(target: Float64Array, what: string): Float64Array {
    for (let at = 0; at < target.length; at++) {
      const value = this.readNumber(what);
      target[at] = Number.isFinite(value) ? value : 0;
      if (target[at] !== value)
        this.warn('X_NOT_FINITE', 'A value is infinite or not a number, and is read as 0.');
    }
    return target;
  }

  readString(what: string): string {
    if (this.isString(this.next())) return decodeName(this.bytesOf(this.span()));
    throw this.error('X_SYNTAX', `Expected ${what}, in quotes.`);
  }

  readDword(what: string): number {
    const value = this.readNumber(what);
    if (Number.isInteger(value) && value >= 0 && value <= MAX_DWORD) return value >>> 0;
    throw this.error(
      'X_BAD_NUMBER',
      `Expected ${what}, a whole number from 0 to ${MAX_DWORD}, but found ${value}.`,
    );
  }

  checkDepth(depth: number): void {
    if (depth <= LIMITS.xNesting) return;
    throw this.error('X_TOO_DEEP', `Objects are nested past the limit of ${LIMITS.xNesting} levels.`);
  }

  error(code: Code, message: string, offset = this.start): InputError {
    const line = this.lineAt(offset);
    return new InputError(
      code,
      line === undefined ? `${message} (At byte ${offset} after the header.)` : message,
      {
        line,
      },
    );
  }

  truncated(): InputError {
    const message = 'The file ends inside an object: it was cut short, or a "}" is missing.';
    return this.error('X_TRUNCATED', message, Math.max(0, this.body.length - 1));
  }

  /** An exporter's habit shows in every block, so only the first few of a kind are kept. */
  warn(code: Code, message: string, offset = this.start): void {
    const count = (this.warningCounts.get(code) ?? 0) + 1;
    this.warningCounts.set(code, count);
    if (count > WARNINGS_PER_CODE) return;
    const ending = count === WARNINGS_PER_CODE ? ' Any more of this kind are not listed.' : '';
    this.diagnostics.push({
      severity: 'WARNING',
      code,
      message: message + ending,
      line: this.lineAt(offset),
    });
  }
}
