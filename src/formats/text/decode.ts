import { analyse } from 'chardet';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';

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

/** Decodes text as Notepad and spreadsheets save it. `fallback` is the code page for what is not Unicode. */
export function decodeUnicodeOr(bytes: Uint8Array, fallback: 'windows-1251' | 'windows-1252'): string {
  const mark = unicodeMarkOf(bytes);
  const body = bytes.subarray(mark?.length ?? 0);
  if (mark) return decodeAs(body, mark.form);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(body);
  } catch {
    return decodeAs(body, fallback);
  }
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

// The encodings in which Windows saves text.
const SAVED_BY_WINDOWS =
  /^(UTF-8|UTF-16|ASCII|windows-125[012]|ISO-8859-[12]$|Shift_JIS|GB18030|EUC-KR|Big5)/;

/** Text as a person or a spreadsheet saved it, in the encoding named or else in the one that chardet finds likeliest. */
export function decodeText(bytes: Uint8Array, encoding?: string): DecodedText {
  const label = encoding ?? analyse(bytes).find(({ name }) => SAVED_BY_WINDOWS.test(name))?.name ?? 'utf-8';
  const text = decodeAs(bytes, label).replace(/^\uFEFF/, '');
  const { encoding: name } = new TextDecoder(label);
  return { text, codePage: name.startsWith('utf') || /^[\0-\x7f]*$/.test(text) ? undefined : name };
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
