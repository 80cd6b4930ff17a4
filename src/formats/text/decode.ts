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
