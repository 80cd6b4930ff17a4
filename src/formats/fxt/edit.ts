import { sameCodes } from '../gxt/differences.js';
import { applyPatches, replaceLine } from '../text/patch.js';
import { fxtLinesOf } from './differences.js';
import { entryOf, type FxtLoader, readFxt } from './read.js';

/** The file with new words on each line of a key. Null if its loader would not read them back as they are. */
export function withFxtWords(
  bytes: Uint8Array,
  loader: FxtLoader | undefined,
  key: string,
  codes: number[],
): Uint8Array | null {
  const [file, wanted] = [fxtLinesOf(bytes), key.toUpperCase()];
  const keys = file.lines.map(({ text }) => entryOf(text)?.key);
  // Mod Loader also knows a longer key by its start.
  const isMeant = (own: string | undefined): boolean =>
    keys.includes(wanted) ? own === wanted : (own?.startsWith(wanted) ?? false);
  const patches = file.lines.flatMap(({ text }, at) =>
    isMeant(keys[at]) ? replaceLine(at, `${/^\s*\S+/.exec(text)?.[0]} ${String.fromCharCode(...codes)}`) : [],
  );
  const edited = applyPatches(file, patches);
  return sameCodes(readFxt(edited, loader).strings.get(wanted) ?? null, codes) ? edited : null;
}
