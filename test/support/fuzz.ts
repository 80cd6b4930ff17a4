import { appendFileSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import fc from 'fast-check';
import { expect } from '@jest/globals';
import { InputError } from '../../src/core/input-error.js';
import { damaged } from './damage.js';

const WORDS = [
  ...['\0\0\0\0', '\xff\xff\xff\xff', '\xff\xff\xff\x7f', '\0\0\xc0\x7f', '\x20\0\0\x50', '\x01\0\0\0'],
  ...['\x01', '\xff\xff'],
];
const SIGNS = [...',;"\n\r\t=#[]{}<>&:-\0', '\xff\xfe', '-->', '1e999', '99999999999', '\nend\n'];
const VALUES = [
  ...['', '0', '1', '-1', '0.5', '256', '65536', '2147483648', '99999999999', '1e-30', '1e30', '1e999'],
  ...['null', '[]', '{}', 'NaN', '__proto__', 'constructor', 'a'.repeat(300)],
];
const TOKEN = /[\w.+-]+/g;
/** No input here has more than a few hundred kilobytes. */
const MOST_ALLOCATED = 2 ** 28;

const anyPlace = fc.noBias(fc.nat(1_000_000));

/** Another number or word in place of some of a text's own, which leaves its syntax whole. */
function withOtherValues(text) {
  const tokens = [...text.matchAll(TOKEN)].map(([token]) => token);
  const change = fc.tuple(anyPlace, fc.oneof(fc.constantFrom(...VALUES), fc.constantFrom(...tokens)));
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const values = new Map(changes.map(([at, value]) => [at % tokens.length, value]));
    let at = 0;
    return Buffer.from(text.replace(TOKEN, (token) => values.get(at++) ?? token));
  });
}

/** Other bytes in place of some of the first `reach`, which leaves all else where it was. */
function withOtherBytes(bytes, reach) {
  const patch = fc.oneof(
    fc.constantFrom(...WORDS).map((word) => Buffer.from(word, 'latin1')),
    fc.noBias(fc.nat(255)).map((byte) => Buffer.of(byte)),
  );
  return fc.array(fc.tuple(anyPlace, patch), { minLength: 1, maxLength: 3 }).map((patches) => {
    const copy = Buffer.from(bytes);
    for (const [at, piece] of patches) piece.copy(copy, (at - (at % piece.length)) % reach);
    return copy;
  });
}

/** Damaged copies of a text or of bytes. `reach` is the length of a header that matters more than what follows it. */
export function variantsOf(sound: string | Uint8Array, reach = sound.length): fc.Arbitrary<Buffer> {
  const original = fc.constant(Buffer.from(sound));
  return typeof sound === 'string'
    ? fc.oneof(withOtherValues(sound), damaged(original, SIGNS))
    : fc.oneof({ weight: 3, arbitrary: withOtherBytes(sound, reach) }, damaged(original, WORDS));
}

/**
 * Each file must be used or refused, without a huge allocation, and some must get through. A slow reader takes only a
 * `share` of the runs. `npm run fuzz` prints the counts.
 */
export async function fuzz(reader, files, use, share = 1) {
  const counts = { inputs: 0, read: 0, 'slowest ms': 0 };
  const started = process.cpuUsage();
  async function tryOut(file) {
    const [start, allocated] = [performance.now(), getHeapStatistics().external_memory];
    counts.inputs++;
    try {
      if ((await use(file)) !== null) counts.read++;
    } catch (error) {
      if (!(error instanceof InputError) || !/^[A-Z_\d]+$/.test(error.code)) throw error;
    }
    counts['slowest ms'] = Math.max(counts['slowest ms'], Math.round(performance.now() - start));
    const grown = getHeapStatistics().external_memory - allocated;
    if (grown > MOST_ALLOCATED) throw new Error(`It allocated ${grown} bytes.`);
  }
  const numRuns = Math.max(50, Math.ceil(fc.readConfigureGlobal().numRuns * share));
  await fc.assert(fc.asyncProperty(files, tryOut), { numRuns });

  const { user, system } = process.cpuUsage(started);
  const row = { ...counts, 'CPU s': Math.round((user + system) / 1e5) / 10 };
  if (process.env.FUZZ_TALLY) appendFileSync(process.env.FUZZ_TALLY, `${JSON.stringify([reader, row])}\n`);
  expect(counts.read).toBeGreaterThan(0);
}
