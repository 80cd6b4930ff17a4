import fc from 'fast-check';
import { InputError } from '../../src/core/input-error.js';

/** Files with one or two faults: random bytes or one of `fragments` put in or over, bytes taken out, or the end lost. */
export function damaged(originals: fc.Arbitrary<Buffer>, fragments: string[]): fc.Arbitrary<Buffer> {
  const anyMutation = fc.record({
    at: fc.noBias(fc.nat(1_000_000)),
    kind: fc.constantFrom('overwrite', 'overwrite', 'insert', 'insert', 'remove', 'truncate'),
    bytes: fc.oneof(
      fc.constantFrom(...fragments).map((text) => Buffer.from(text, 'latin1')),
      fc.uint8Array({ maxLength: 4 }),
    ),
  });
  return fc
    .tuple(originals, fc.array(anyMutation, { minLength: 1, maxLength: 2 }))
    .map(([original, mutations]) =>
      mutations.reduce((file, { at, kind, bytes }) => {
        const start = at % (file.length + 1);
        if (kind === 'truncate') return file.subarray(0, start);
        const rest = file.subarray(kind === 'insert' ? start : start + bytes.length);
        return Buffer.concat([file.subarray(0, start), ...(kind === 'remove' ? [] : [bytes]), rest]);
      }, original),
    );
}

export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
