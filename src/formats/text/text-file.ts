import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { concatUint8Arrays } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { latin1Bytes, latin1Text, viewOf } from '../binary/bytes.js';
import { textIn } from './decode.js';

export interface UnicodeMark {
  form: 'utf-8' | 'utf-16le' | 'utf-16be';
  /** Bytes taken by the byte-order mark; 0 for UTF-16 saved without one. */
  length: number;
}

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

/** Tells Unicode text by its byte-order mark, or UTF-16 by the zero byte beside each ASCII letter. */
export function unicodeMarkOf(bytes: Uint8Array): UnicodeMark | null {
  const [a, b, c, d] = bytes;
  if (a === 0xef && b === 0xbb && c === 0xbf) return { form: 'utf-8', length: 3 };
  if (a === 0xff && b === 0xfe) return { form: 'utf-16le', length: 2 };
  if (a === 0xfe && b === 0xff) return { form: 'utf-16be', length: 2 };
  if (a && b === 0 && c && d === 0) return { form: 'utf-16le', length: 0 };
  if (a === 0 && b && c === 0 && d) return { form: 'utf-16be', length: 0 };
  return null;
}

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

function splitLines(text: string, most: number): Line[] {
  const lines: Line[] = [];
  for (const [whole, content = '', eol = ''] of text.matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)) {
    if (whole) lines.push({ text: content, eol });
    if (lines.length > most) {
      throw new InputError(
        'TOO_LARGE',
        `It has too many lines; the limit for such a file is ${most.toLocaleString('en')}.`,
      );
    }
  }
  return lines;
}

/** Unit by unit, since a decoder would replace half a surrogate pair and the bytes could not be had back. */
function utf16Text(bytes: Uint8Array, { form }: UnicodeMark): string {
  const view = viewOf(bytes);
  let text = '';
  for (let at = 0; at < bytes.length; at += 2)
    text += String.fromCharCode(view.getUint16(at, form === 'utf-16le'));
  return text;
}

function utf16Bytes(text: string, { form }: UnicodeMark): Uint8Array {
  const bytes = new Uint8Array(2 * text.length);
  const view = viewOf(bytes);
  for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), form === 'utf-16le');
  return bytes;
}

export function readTextFile(bytes: Uint8Array, mostLines: number = LIMITS.textLines): TextFile {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a text file');
  const mark = unicodeMarkOf(bytes);
  const end = endOfText(bytes, mark);
  const body = bytes.subarray(mark?.length ?? 0, end);
  const text = isUtf16(mark) ? utf16Text(body, mark) : latin1Text(body);
  return { mark, lines: splitLines(text, mostLines), tail: bytes.subarray(end) };
}

export function printTextFile({ mark, lines, tail }: TextFile): Uint8Array {
  const text = lines.map((line) => line.text + line.eol).join('');
  return concatUint8Arrays([
    Uint8Array.from(mark?.length ? MARKS[mark.form] : []),
    isUtf16(mark) ? utf16Bytes(text, mark) : latin1Bytes(text),
    tail,
  ]);
}

/** For showing a game's file, or telling its format. What is stored is its bytes, so this refuses nothing. */
export function gameFileText(bytes: Uint8Array): string {
  const form = unicodeMarkOf(bytes)?.form;
  return textIn(bytes, form ?? 'utf-8') ?? new TextDecoder(form ?? 'windows-1252').decode(bytes);
}

/** A file's text as a person would see it, without the tail. */
export function visibleText(bytes: Uint8Array): string {
  return gameFileText(bytes.subarray(0, endOfText(bytes, unicodeMarkOf(bytes))));
}

/** A line as a message can quote it: decoded, short, and with no control character to upset a terminal. */
export function excerptOf(file: TextFile, at: number): string | undefined {
  const text = file.lines[at]?.text.slice(0, 240);
  if (text === undefined) return undefined;
  const decoded = isUtf16(file.mark) ? text : gameFileText(latin1Bytes(text));
  return decoded.replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
}
