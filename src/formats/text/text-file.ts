import iconv from 'iconv-lite';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { asBuffer, decodeUnicodeOr, unicodeMarkOf, type UnicodeMark } from './decode.js';

export interface Line {
  /** One character a byte, unless the file is UTF-16. */
  text: string;
  eol: string;
}

/** The lossless layer under every text format: printing it gives back the bytes that were read. */
export interface TextFile {
  mark: UnicodeMark | null;
  lines: Line[];
  /** Padding and stale memory after the text. Never read. */
  tail: Uint8Array;
}

const MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };
const DOS_END_OF_FILE = 0x1a;

export function isUtf16(mark: UnicodeMark | null): mark is UnicodeMark {
  return mark !== null && mark.form !== 'utf-8';
}

function endOfText(bytes: Uint8Array, mark: UnicodeMark | null): number {
  if (isUtf16(mark)) {
    let end = 0;
    while (end + 1 < bytes.length && (bytes[end] || bytes[end + 1])) end += 2;
    return end;
  }
  const nul = bytes.indexOf(0);
  const end = nul < 0 ? bytes.length : nul;
  return bytes[end - 1] === DOS_END_OF_FILE ? end - 1 : end;
}

function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  for (const [whole, content = '', eol = ''] of text.matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)) {
    if (whole) lines.push({ text: content, eol });
    if (lines.length > LIMITS.textLines) {
      const limit = LIMITS.textLines.toLocaleString('en');
      throw new InputError('TOO_LARGE', `It has too many lines; the limit for a text file is ${limit}.`);
    }
  }
  return lines;
}

export function readTextFile(bytes: Uint8Array): TextFile {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
  const mark = unicodeMarkOf(bytes);
  const end = endOfText(bytes, mark);
  const body = asBuffer(bytes).subarray(mark?.length ?? 0, end);
  const text = iconv.decode(body, isUtf16(mark) ? mark.form : 'latin1', { stripBOM: false });
  return { mark, lines: splitLines(text), tail: bytes.subarray(end) };
}

export function printTextFile({ mark, lines, tail }: TextFile): Buffer {
  const text = lines.map((line) => line.text + line.eol).join('');
  return Buffer.concat([
    Buffer.from(mark?.length ? MARKS[mark.form] : []),
    isUtf16(mark) ? iconv.encode(text, mark.form) : Buffer.from(text, 'latin1'),
    tail,
  ]);
}

/** A file's text as a person would see it, without the tail. */
export function visibleText(bytes: Uint8Array): string {
  return decodeUnicodeOr(bytes.subarray(0, endOfText(bytes, unicodeMarkOf(bytes))), 'windows-1252');
}

/** A line as a message can quote it: decoded, short, and with no control character to upset a terminal. */
export function excerptOf(file: TextFile, at: number): string | undefined {
  const text = file.lines[at]?.text.slice(0, 240);
  if (text === undefined) return undefined;
  const decoded = isUtf16(file.mark) ? text : decodeUnicodeOr(Buffer.from(text, 'latin1'), 'windows-1252');
  return decoded.replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
}
