import fc from 'fast-check';
import { turnAboutZ, X_FORMS, type Model, type ModelBlock } from './x-model.js';

/** Sixty-fourths are exact in six decimals and in a 32-bit float, so every form stores them alike. */
const exact = (least: number, most: number) =>
  fc.integer({ min: least * 64, max: most * 64 }).map((n) => n / 64);
const vector = (value: fc.Arbitrary<number>, length = 3) =>
  fc.array(value, { minLength: length, maxLength: length });

// Neighbours stay under half a turn apart, where the shortest way round would be a matter of rounding.
const quaternion = fc
  .tuple(exact(1, 2), vector(exact(-0.5, 0.5)), fc.constantFrom(1, -1))
  .map(([w, rest, sign]) => [w, ...rest].map((value) => value * sign + 0));
const matrix = (mirror: number) =>
  fc
    .tuple(exact(-1.25, 1.25), vector(exact(-20, 20)), vector(exact(0.5, 2)))
    .map(([angle, translation, [x, y, z]]) =>
      turnAboutZ(angle, translation, [x, y * mirror, z]).map(Math.fround),
    );

function blockOf(keyType: number, values: fc.Arbitrary<number[]>): fc.Arbitrary<ModelBlock> {
  const key = fc.record({ time: fc.nat(300), values });
  return fc
    .uniqueArray(key, { selector: ({ time }) => time, minLength: 1, maxLength: 6 })
    .map((keys) => ({ keyType, keys: keys.toSorted((a, b) => a.time - b.time) }));
}

const anyBlock = fc.oneof(
  blockOf(0, quaternion),
  blockOf(1, vector(exact(0.5, 2))),
  blockOf(2, vector(exact(-20, 20))),
  blockOf(3, matrix(1)),
  blockOf(4, matrix(-1)),
);

const BONES = ['Hip', 'Bip01-L_Arm', '2nd.toe'];
const anySet = fc.record({
  name: fc.constantFrom(null, 'Take-1', 'Idle'),
  animations: fc.array(
    fc.record({
      bone: fc.constantFrom(...BONES),
      blocks: fc.array(anyBlock, { minLength: 1, maxLength: 3 }),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

/** Sparse, uneven tracks of every key type, in one to three sets. */
export const anyModel: fc.Arbitrary<Model> = fc.record({
  bones: fc.constant(BONES),
  ticksPerSecond: fc.option(fc.integer({ min: 1, max: 9600 }), { nil: undefined }),
  sets: fc.array(anySet, { minLength: 1, maxLength: 3 }),
});

export const anyForm = fc.constantFrom(...X_FORMS);
