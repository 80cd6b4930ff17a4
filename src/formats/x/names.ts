import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

const LONGEST_QUOTE = 60;

/** The format declares no encoding. This is for display only: edits copy a name's bytes. */
export function decodeName(bytes: Buffer): string {
  const name = isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, 'windows-1252');
  return name.length > 1 && name.startsWith('"') && name.endsWith('"') ? name.slice(1, -1) : name;
}

/** Makes text from a file fit for a message: short, and with control characters escaped. */
export function quote(text: string | null): string {
  if (text === null) return '(unnamed)';
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}
