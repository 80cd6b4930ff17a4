import { fstatSync, openSync, readSync } from 'node:fs';
import { readImgDirectory } from '../../dist/formats.js';

/** The bytes of each entry of an archive, read one at a time. */
export function* entriesOf(path) {
  const descriptor = openSync(path, 'r');
  const read = (offset, length) => {
    const bytes = Buffer.allocUnsafeSlow(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  };
  for (const { offset, size } of readImgDirectory({ size: fstatSync(descriptor).size, read }).entries)
    yield read(offset, size);
}
