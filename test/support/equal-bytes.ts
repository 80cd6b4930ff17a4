// The formats give Uint8Arrays and Node gives Buffers. To `toEqual`, the same bytes are equal in either.
import { isUint8Array } from 'node:util/types';
import { expect } from '@jest/globals';

expect.addEqualityTesters([
  (a, b) => (isUint8Array(a) && isUint8Array(b) ? Buffer.compare(a, b) === 0 : undefined),
]);
