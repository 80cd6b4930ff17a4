import { analyse } from 'chardet';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { latin1Bytes, latin1Text } from '../binary/bytes.js';

export type UnicodeForm = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface UnicodeMark {
  form: UnicodeForm;
  /** Bytes taken by the byte-order mark; 0 for UTF-16 saved without one. */
  length: number;
}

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

/** `encoding` is a label of the WHATWG Encoding Standard. A byte-order mark is kept, as U+FEFF. */
export function decodeAs(bytes: Uint8Array, encoding: string): string {
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

export interface DecodedText {
  text: string;
  /** The code page that it was read in. Undefined for Unicode. */
  codePage?: string;
}

const SAMPLE_BYTES = 64 * 1024;
// On a few words chardet's answers are noise, and it says so.
const LEAST_CONFIDENCE = 50;
const EAST_ASIAN = ['Shift_JIS', 'GB18030', 'EUC-KR', 'Big5'];

/** Null for bytes that are not Unicode. */
function unicodeText(bytes: Uint8Array): string | null {
  const mark = unicodeMarkOf(bytes);
  if (mark) return decodeAs(bytes.subarray(mark.length), mark.form);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/**
 * Names and headings are English, which would outvote the rest, so chardet sees only the words that are not ASCII.
 * Where it is unsure, accented words are western, and words with no Latin letter are Russian.
 */
function likeliestCodePage(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte >= 0x80) - 32);
  const words = latin1Text(bytes.subarray(start, start + SAMPLE_BYTES))
    .split(/[^A-Za-z\x80-\xff]+/)
    .filter((word) => /[\x80-\xff]/.test(word));
  const accented = words.filter((word) => /[A-Za-z]/.test(word)).length;
  const otherScript = words.filter((word) => /[\xc0-\xff]{2}/.test(word) && !/[A-Za-z]/.test(word)).length;
  const usual = otherScript >= Math.max(accented, 1) ? 'windows-1251' : 'windows-1252';
  const possible = [usual, ...EAST_ASIAN, ...(usual === 'windows-1252' ? ['windows-1250'] : [])];
  const sure = analyse(latin1Bytes(words.join(' ')))
    .filter(({ confidence }) => confidence > LEAST_CONFIDENCE)
    .map(({ name }) => name.replace(/^ISO-8859-1$/, 'windows-1252').replace(/^ISO-8859-2$/, 'windows-1250'));
  return sure.find((name) => possible.includes(name)) ?? usual;
}

/** Text as a person or a spreadsheet saved it: Unicode, or else in the code page named, or else in the likeliest. */
export function decodeText(bytes: Uint8Array, encoding?: string): DecodedText {
  // Without its mark, UTF-16 can pass for UTF-8.
  const isWide = encoding?.startsWith('utf-16') && !unicodeMarkOf(bytes);
  const text = isWide ? decodeAs(bytes, encoding ?? '') : unicodeText(bytes);
  if (text !== null) return { text };
  const { encoding: codePage } = new TextDecoder(encoding ?? likeliestCodePage(bytes));
  if (codePage === 'utf-8')
    throw new InputError('INVALID_VALUE', 'It is not UTF-8. Name its code page, or leave --encoding out.');
  return { text: decodeAs(bytes, codePage), codePage };
}

/** For showing a game's file, or telling its format. Nothing is guessed, so that each line reads the same on its own. */
export function gameFileText(bytes: Uint8Array): string {
  return decodeText(bytes, 'windows-1252').text;
}

/** A code page is a guess, so the user is told which was taken. */
export function codePageNote(codePage: string): Diagnostic {
  const message = `It is not Unicode, and was read as ${codePage}. If its letters come out wrong, name its code page with --encoding.`;
  return { severity: 'WARNING', code: 'CODE_PAGE', message };
}

export function requireEncoding(label: string): string {
  try {
    return new TextDecoder(label.replace(/^(?:cp|win)?-?(125\d)$/i, 'windows-$1')).encoding;
  } catch {
    throw new InputError(
      'INVALID_VALUE',
      `"${label}" is no encoding. Give one such as windows-1252 or utf-8.`,
      { field: ['encoding'] },
    );
  }
}
