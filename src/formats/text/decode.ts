// Text that a person or a spreadsheet saved. The games' own files go through `text-file.ts`, which keeps every byte.
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../../core/input-error.js';

/** Windows' numbers for the encodings that the WHATWG Encoding Standard knows by other labels. */
const WINDOWS_PAGES: Record<string, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  65001: 'utf-8',
};

/** The standard's name for an encoding, given any of its labels or Windows' number. */
export function requireEncoding(label: string): string {
  const page = /^(?:cp|win|windows)?-?(\d+)$/i.exec(label.trim())?.[1];
  const name = normalizeEncoding(page ? (WINDOWS_PAGES[page] ?? `windows-${page}`) : label);
  if (name && name !== 'replacement') return name;
  const message = `"${label}" is not an encoding. Give one such as windows-1252, cp932 or utf-8.`;
  throw new InputError('INVALID_VALUE', message, { field: ['encoding'] });
}

/** Null if the bytes are not text in that encoding. A byte-order mark outranks it. */
export function textIn(bytes: Uint8Array, encoding: string): string | null {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  try {
    const text = decoder.decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

/** Nothing is guessed: text is UTF-8, has a byte-order mark, or is in the `encoding` that its user names. */
export function decodeText(bytes: Uint8Array, encoding?: string | null): string {
  const named = encoding ? requireEncoding(encoding) : null;
  const text = textIn(bytes, 'utf-8') ?? (named && textIn(bytes, named));
  if (text !== null) return text;
  if (bytes.includes(0))
    throw new InputError(
      'NOT_TEXT',
      'It is not a text file. If it is a workbook, save it as "CSV UTF-8". If it is UTF-16 with no byte-order mark, give utf-16le as its encoding.',
    );
  throw new InputError(
    'UNKNOWN_ENCODING',
    `It is ${named && named !== 'utf-8' ? `neither UTF-8 nor ${named}` : 'not UTF-8'}, so its letters cannot be read for sure. Save it as UTF-8 ("CSV UTF-8" in a spreadsheet).`,
    { line: named ? undefined : firstLineNotUtf8(bytes) },
  );
}

/** For what has no `--encoding`: a manifest, a font map, a query. */
export function decodeUnicode(bytes: Uint8Array): string {
  const text = textIn(bytes, 'utf-8');
  if (text !== null) return text;
  throw new InputError('NOT_TEXT', 'It is not UTF-8 text. Save it as UTF-8.', {
    line: firstLineNotUtf8(bytes),
  });
}

function firstLineNotUtf8(bytes: Uint8Array): number | undefined {
  const text = new TextDecoder().decode(bytes);
  const at = text.indexOf('\uFFFD');
  return at < 0 ? undefined : text.slice(0, at).split(/\r\n?|\n/).length;
}
