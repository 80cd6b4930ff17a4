import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { readX } from '../../src/formats.js';
import { isXFile } from '../../src/formats/x/read.js';
import { printFloat } from '../../src/formats/x/text-printer.js';
import { anyForm, anyModel } from '../support/x-arbitraries.js';
import { longModel, mszip, textX, u16, u32, word, writeX, X_FORMS } from '../support/x-model.js';
import { keysOf } from '../support/x-pose.js';
import { refusalOf } from '../support/x-refusal.js';

const GUID = '<0A1B2C3D-0000-1111-2222-333344445555>';
const KEY = 'AnimationKey { 2; 1; 0;3;1.0,2.0,3.0;;; }';
const withKeys = (keys: string) => textX(`AnimationSet { Animation { {Hip}\nAnimationKey {\n${keys}\n} } }`);
const firstBlock = (bytes: Buffer) => readX(bytes).sets[0].animations[0].blocks[0];
const file = (header: string, ...pieces: Buffer[]) => Buffer.concat([Buffer.from(header), ...pieces]);

test('reads back any generated model, in any form', () => {
  fc.assert(
    fc.property(anyModel, anyForm, (model, form) => {
      const document = readX(writeX(model, form));
      expect(document).toMatchObject({ ...form, diagnostics: [] });
      expect(document.frames).toEqual(
        model.bones.map((name, index) => ({ name, parent: index ? index - 1 : null })),
      );
      expect(document.sets.map((set) => set.ticksPerSecond)).toEqual(
        model.sets.map(() => model.ticksPerSecond ?? null),
      );
      const sets = document.sets.map(({ name, animations }) => ({
        name,
        animations: animations.map(({ bone, blocks }) => ({
          bone,
          blocks: blocks.map((block) => ({
            keyType: block.keyType,
            keys: keysOf(block).map(([time, values]) => ({ time, values })),
          })),
        })),
      }));
      expect(sets).toEqual(model.sets);
    }),
  );
});

describe('the header', () => {
  test.each(X_FORMS)('$encoding $floatBits is told from 32 bytes', (form) => {
    expect(isXFile(writeX(longModel({ boneCount: 1, keyCount: 2 }), form).subarray(0, 32))).toBe(true);
  });

  test.each(['', 'xof', 'ANPK....'])('%j is not one', (start) => {
    expect(isXFile(Buffer.from(start))).toBe(false);
    expect(refusalOf(() => readX(Buffer.from(start))).code).toBe('X_BAD_HEADER');
  });

  test('may follow a byte order mark, and lie inside a larger buffer', () => {
    const bytes = new Uint8Array(Buffer.from('..\ufeffxof 0302txt 0064\nFrame A {}')).subarray(2);
    expect(readX(bytes)).toMatchObject({ floatBits: 64, frames: [{ name: 'A' }] });
  });

  test.each([
    [Buffer.from('xof 0303zzz 0032'), '"tzip"'],
    [Buffer.from('xof 0303txt 0016'), '"0064"'],
    [Buffer.from('\ufeffxof 0303txt 0032', 'utf16le'), 'UTF-16'],
  ])('a bad one is refused with the cure (%#)', (bytes, cure) => {
    expect(refusalOf(() => readX(bytes)).message).toContain(cure);
  });
});

describe('text', () => {
  test('numbers are read as JavaScript reads them, and printed so that they read back', () => {
    const double = fc.double({ noNaN: true, noDefaultInfinity: true });
    const fixed = fc.tuple(fc.integer(), fc.nat(12)).map(([n, places]) => (n / 997).toFixed(places));
    fc.assert(
      fc.property(double, fixed, (value, decimal) => {
        const printed = printFloat(value);
        expect(printed).toMatch(/^-?\d+\.\d{6,}$/);
        const { values } = firstBlock(withKeys(`2;1;0;3;${printed},${value.toExponential()},${decimal};;;`));
        expect([...values]).toEqual([value, value + 0, Number(decimal)]);
      }),
    );
  });

  test('takes the spellings of exporters', () => {
    const bytes = withKeys('0;2; 0;4;1,-0,5.00E+00,.5;;, 10.0;4;-1.#IND00,1.#QNAN0,+2.,3;;; // note');
    expect(keysOf(firstBlock(bytes))).toEqual([
      [0, [1, -0, 5, 0.5]],
      [10, [0, 0, 2, 3]],
    ]);
    expect(readX(bytes).diagnostics.map(({ code }) => code)).toEqual(['X_NOT_FINITE', 'X_NOT_FINITE']);
  });

  test('braces in comments, strings and templates do not count', () => {
    const { frames, sets } = readX(
      textX(`template AnimationSet { ${GUID} [Animation ${GUID}] }
        Frame Root {// }
          KeyValuePair { "}#"; "C:\\"; 1.#IND00; } # }\r frame Child{Frame{}} }
        Frame Other {}`),
    );
    expect(sets).toEqual([]);
    expect(frames).toEqual([
      { name: 'Root', parent: null },
      { name: 'Child', parent: 0 },
      { name: null, parent: 1 },
      { name: 'Other', parent: null },
    ]);
  });

  test('finds the bone however it is named', () => {
    const { sets, diagnostics } = readX(
      textX(`Animation Loose { {Late} ${KEY} }
        animationset Take 1 { ${GUID}
          Animation { ${KEY} { Late } } Animation { { Late ${GUID} } } Animation { { ${GUID.toLowerCase()} } }
          Animation { Frame T\xfcr {} } Animation { {K\xc3\xb6pf} } Animation { } { Loose } }
        Frame Late { ${GUID} } Frame K\xc3\xb6pf {}`),
    );
    expect(sets[0].name).toBe('Take 1');
    expect(sets[0].animations.map(({ bone }) => bone)).toEqual([
      'Late',
      'Late',
      'Late',
      'Tür',
      'Köpf',
      null,
      'Late',
    ]);
    expect(diagnostics).toEqual([]);
  });

  test('a set takes the rate before it, or else the first after it', () => {
    const body = [30, 60].map((rate) => `AnimationSet {} AnimTicksPerSecond fps { ${rate}; }`).join('\n');
    const { sets, declaredRates } = readX(textX(`${body} AnimationSet {}`));
    expect(declaredRates).toEqual([30, 60]);
    expect(sets.map(({ ticksPerSecond }) => ticksPerSecond)).toEqual([30, 30, 60]);
  });

  test.each([
    ['X_BAD_TERMINATOR', 4, withKeys('2;1;0;3;0,0,0;;,')],
    ['X_UNSORTED_KEYS', 4, withKeys('2;2;5;3;0,0,0;;,\n4;3;0,0,0;;;')],
    ['X_MISSING_FRAME', 3, textX('Frame Hip {}\r\nAnimationSet { Animation { {hip} } }')],
    ['X_MISSING_ANIMATION', 2, textX('AnimationSet { {Gone} }')],
    ['X_LOOSE_ANIMATION', 2, textX('Animation {}')],
    ['X_COMPRESSED_SET', 2, textX('CompressedAnimationSet Run { 4; 30.0; 0; 1; 7; }')],
    ['X_ZERO_RATE', 2, textX('AnimTicksPerSecond { 0; }')],
    ['X_MIXED_RATES', 3, textX('AnimTicksPerSecond { 1; }\rAnimTicksPerSecond { 2; }')],
    ['X_STRAY_BRACE', 3, textX('Frame A {}\n}')],
  ])('warns of %s', (code, line, bytes) => {
    expect(readX(bytes).diagnostics).toMatchObject([{ severity: 'WARNING', code, line }]);
  });

  test('lists twenty warnings of a kind', () => {
    expect(readX(textX('}'.repeat(500))).diagnostics).toHaveLength(20);
  });

  test.each([
    ['X_BAD_KEY', 4, withKeys('5;1;0;3;0,0,0;;;')],
    ['X_BAD_KEY', 4, withKeys('0;1;0;3;0.0,0.0,0.0;;;')],
    ['X_BAD_COUNT', 5, withKeys('2;2;0;3;0.000000,0.000000,0.000000;;;')],
    ['X_BAD_COUNT', 4, withKeys('2;1;0;3;0,0,0;;,\n1;3;0,0,0;;;')],
    ['X_BAD_COUNT', 4, withKeys('4;4294967295;')],
    ['X_BAD_NUMBER', 4, withKeys('2;1;-10;3;0,0,0;;;')],
    ['X_BAD_NUMBER', 4, withKeys('2;1;0;3;0,1.2.3,0;;;')],
    ['X_TRUNCATED', 3, textX('Frame A {\nMesh { 3;')],
    ['X_TRUNCATED', 2, textX('Material { "a.png; }\n')],
    ['X_SYNTAX', 3, textX('Frame A {}\nFrame B')],
    ['X_SYNTAX', 2, textX('AnimationSet { Animation { Frame A { AnimationSet {} } } }')],
  ])('refuses with %s at line %i (%#)', (code, line, bytes) => {
    expect(refusalOf(() => readX(bytes))).toMatchObject({ code, line });
  });
});

describe('binary', () => {
  const floats = (...values: number[]) => [
    u16(7),
    u32(values.length),
    Buffer.from(Float32Array.from(values).buffer),
  ];
  const integers = (...values: number[]) => [u16(6), u32(values.length), ...values.map(u32)];
  const object = (type: string, ...content: Buffer[]) =>
    Buffer.concat([word(type), u16(10), ...content, u16(11)]);

  test('lists may break anywhere, and a string ends in a two-byte token', () => {
    const keys = object(
      'AnimationKey',
      u16(3),
      u32(2),
      ...integers(1, 7, 3),
      ...floats(1),
      ...floats(),
      ...floats(2, 3),
    );
    const texture = object('TextureFilename', u16(2), u32(2), u16(11), u16(20));
    const bytes = file('xof 0303bin 0032', texture, object('AnimationSet', object('Animation', keys)));
    expect(keysOf(firstBlock(bytes))).toEqual([[7, [1, 2, 3]]]);
  });

  test.each([
    ['X_TRUNCATED', object('Mesh', u16(7), u32(0xffffffff))],
    ['X_BAD_COUNT', object('Animation', object('AnimationKey', ...integers(4, 0xffffffff)))],
    ['X_BAD_NUMBER', object('AnimTicksPerSecond', ...floats(30))],
    ['X_SYNTAX', u16(99)],
  ])('refuses with %s', (code, body) => {
    expect(refusalOf(() => readX(file('xof 0303bin 0032', body))).code).toBe(code);
  });
});

describe('MSZIP', () => {
  const body = writeX(longModel({ boneCount: 8, keyCount: 200 })).subarray(16);

  test.each([32_768, 5000])('blocks of %i bytes refer back into earlier ones', (blockBytes) => {
    const stored = mszip(body, blockBytes);
    const second = 8 + stored.readUInt16LE(6);
    expect(() => inflateRawSync(stored.subarray(second + 6))).toThrow('distance');
    expect(body.equals(readX(file('xof 0303tzip0032', stored)).body)).toBe(true);
  });

  test.each([
    ['cut short', (stored: Buffer) => stored.subarray(0, -9)],
    ['short of its declared size', (stored: Buffer) => stored.fill(u32(200_000_000), 0, 4)],
    ['larger than a block says', (stored: Buffer) => stored.fill(u16(9), 4, 6).fill(u32(25), 0, 4)],
    ['without its signature', (stored: Buffer) => stored.fill(0, 8, 9)],
  ])('data %s is refused', (_, damage) => {
    expect(refusalOf(() => readX(file('xof 0303tzip0032', damage(mszip(body))))).code).toBe(
      'X_BAD_COMPRESSION',
    );
  });
});

describe('limits', () => {
  const LIMIT = 256 * 1024 * 1024;

  test.each(['Frame', 'Unknown'])('%s objects nest 256 deep and no more', (type) => {
    const nested = (depth: number) => textX(`${type} {`.repeat(depth) + '}'.repeat(depth));
    expect(() => readX(nested(256))).not.toThrow();
    expect(refusalOf(() => readX(nested(257))).code).toBe('X_TOO_DEEP');
  });

  test.each([
    ['a file', () => new Uint8Array(LIMIT + 1)],
    ['an inflated size', () => file('xof 0303bzip0032', u32(LIMIT + 1))],
  ])('%s past 256 MB is refused', (_, bytes) => {
    expect(refusalOf(() => readX(bytes()))).toMatchObject({
      code: 'TOO_LARGE',
      message: expect.stringContaining('256 MB'),
    });
  });

  test('references cannot multiply a small file past the limits', () => {
    const bytes = textX(`Animation A { ${KEY.repeat(1001)} } AnimationSet { ${'{A}'.repeat(1000)} }`);
    expect(refusalOf(() => readX(bytes)).code).toBe('TOO_LARGE');
  });
});
