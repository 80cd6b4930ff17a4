import type { Zlib } from '../formats/x/mszip.js';
import { readX } from '../formats/x/read.js';
import { XWriter } from '../formats/x/write.js';
import { chooseSet } from './choose-set.js';
import { SetNames } from './set-names.js';

/** Changes the name of a set, or gives it one, and nothing else. */
export function renameSet(
  bytes: Uint8Array,
  { setIndex, name }: { setIndex?: number; name: string },
  zlib: Zlib,
): Uint8Array {
  const document = readX(bytes, zlib);
  const set = chooseSet(document, setIndex);
  const otherSets = document.sets.filter((other) => other !== set);
  new SetNames(otherSets, document.frames).claim(name, { field: ['name'] });
  const writer = new XWriter(document);
  return writer.write([writer.renameSet(set, name)], zlib);
}
