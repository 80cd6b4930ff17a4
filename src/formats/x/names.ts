import { latin1Text } from '../binary/bytes.js';
import { gameFileText } from '../text/text-file.js';

const LONGEST_QUOTE = 60;

/** The format declares no encoding. This is for display only: edits copy a name's bytes. */
export function decodeName(bytes: Uint8Array): string {
  const name = bytes.every((byte) => byte < 0x80) ? latin1Text(bytes) : gameFileText(bytes);
  return name.length > 1 && name.startsWith('"') && name.endsWith('"') ? name.slice(1, -1) : name;
}

/** Makes text from a file fit for a message: short, and with control characters escaped. */
export function quote(text: string | null): string {
  if (text === null) return '(unnamed)';
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}
