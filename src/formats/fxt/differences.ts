import { latin1Bytes } from '../binary/bytes.js';
import { applyPatches } from '../text/patch.js';
import { gameFileText, readTextFile, type TextFile } from '../text/text-file.js';
import { entryOf } from './read.js';

/** Null stands for a key that the file lacks. */
export interface FxtDifference {
  /** In upper case. */
  key: string;
  before: string | null;
  after: string | null;
}

/** With one character a byte, however it was saved. A file that is not there is an empty one. */
export function fxtLinesOf(bytes: Uint8Array | undefined): TextFile {
  const file = readTextFile(bytes ?? new Uint8Array());
  return file.mark ? readTextFile(applyPatches(file, [])) : file;
}

/** The words of a line, as a person would read them. */
export const readable = (words: string): string => gameFileText(latin1Bytes(words));

/** Of a key that is listed twice, the first line counts. */
export function wordsByKey(bytes: Uint8Array | undefined): Map<string, string> {
  const words = new Map<string, string>();
  for (const { text } of fxtLinesOf(bytes).lines) {
    const entry = entryOf(text);
    if (entry && !words.has(entry.key)) words.set(entry.key, entry.words);
  }
  return words;
}

/** The keys whose words differ: in the order of `after`, and then those that it lacks. */
export function fxtDifferences(
  before: Uint8Array | undefined,
  after: Uint8Array | undefined,
): FxtDifference[] {
  const [old, now] = [wordsByKey(before), wordsByKey(after)];
  const show = (words: string | undefined): string | null => (words === undefined ? null : readable(words));
  return [...new Set([...now.keys(), ...old.keys()])]
    .filter((key) => old.get(key) !== now.get(key))
    .map((key) => ({ key, before: show(old.get(key)), after: show(now.get(key)) }));
}
