import { readX } from '../formats/x/read.js';
import { XWriter } from '../formats/x/write.js';
import { chooseSet } from './choose-set.js';

export function deleteSet(bytes: Uint8Array, { setIndex }: { setIndex?: number }): Buffer {
  const document = readX(bytes);
  const writer = new XWriter(document);
  return writer.write([writer.removeSet(chooseSet(document, setIndex))]);
}
