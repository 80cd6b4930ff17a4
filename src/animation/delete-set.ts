import type { Zlib } from '../formats/x/mszip.js';
import { readX } from '../formats/x/read.js';
import { XWriter } from '../formats/x/write.js';
import { chooseSet } from './choose-set.js';

export function deleteSet(bytes: Uint8Array, { setIndex }: { setIndex?: number }, zlib: Zlib): Uint8Array {
  const document = readX(bytes, zlib);
  const writer = new XWriter(document);
  return writer.write([writer.removeSet(chooseSet(document, setIndex))], zlib);
}
