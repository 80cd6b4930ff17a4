import fc from 'fast-check';
import { describe, expect, it } from '@jest/globals';
import { readImgDirectory, layOutImg } from '../../src/formats.js';
import { imgKind, looksLikeDir, readDirFile } from '../../src/formats/img/directory.js';
import { readArchiveKey } from '../../src/formats/img/key.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { buildImgV1, buildImgV2, buildImgV3 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';

const KEY = Buffer.from(Array.from({ length: 32 }, (_, index) => index * 7));
const FILES = [
  { name: 'Dock1a.cut', bytes: Buffer.alloc(10, 'a') },
  { name: 'dock1a_0.wad', bytes: Buffer.alloc(2049, 'b') },
  { name: 'z.dat', bytes: Buffer.alloc(2048, 'c') },
];

const sourceOf = (bytes: Buffer) => ({
  size: bytes.length,
  read: (offset: number, length: number) => bytes.subarray(offset, offset + length),
});
const read = (bytes: Buffer, key?: Buffer) => readImgDirectory(sourceOf(bytes), key);
const places = ({ entries }) => entries.map(({ name, offset, size }) => [name, offset, size]);
const refusal = (code: string, words = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(words) });

describe('reading a directory', () => {
  it('reads version 1 from its .dir file', () => {
    const { img, dir } = buildImgV1(FILES);
    expect([imgKind(img), looksLikeDir(dir)]).toEqual([null, true]);
    expect(places(readDirFile(dir, img.length))).toEqual([
      ['Dock1a.cut', 0, 2048],
      ['dock1a_0.wad', 2048, 4096],
      ['z.dat', 6144, 2048],
    ]);
  });

  it('passes over the zeros that pad a .dir file, and refuses half an entry', () => {
    const { img, dir } = buildImgV1(FILES);
    const padded = Buffer.concat([dir], 2048);
    expect(looksLikeDir(padded)).toBe(true);
    expect(readDirFile(padded, img.length).entries).toHaveLength(3);
    expect(() => readDirFile(dir.subarray(0, 40), img.length)).toThrow(refusal('IMG_TRUNCATED'));
  });

  it.each([
    ['nothing', Buffer.alloc(0)],
    ['zeros', Buffer.alloc(64)],
    ['text', Buffer.from('a listing of files such as a.txt'.repeat(2))],
    ['a version 2 archive', buildImgV2(FILES)],
  ])('does not take %s for a .dir file', (_, bytes) => expect(looksLikeDir(bytes)).toBe(false));

  it('reads version 2 in whole sectors', () => {
    const directory = read(buildImgV2(FILES));
    expect(directory.version).toBe(2);
    expect(places(directory)).toEqual([
      ['Dock1a.cut', 2048, 2048],
      ['dock1a_0.wad', 4096, 4096],
      ['z.dat', 8192, 2048],
    ]);
  });

  it.each([
    ['v3', undefined],
    ['v3-encrypted', KEY],
  ])('reads the exact sizes of files and resources in %s', (kind, key) => {
    const archive = buildImgV3(FILES, key);
    expect(imgKind(archive.subarray(0, 32))).toBe(kind);
    expect(places(read(archive, KEY))).toEqual([
      ['Dock1a.cut', 2048, 10],
      ['dock1a_0.wad', 4096, 2049],
      ['z.dat', 8192, 2048],
    ]);
  });

  it('names both ways into an encrypted archive, and tells a wrong key', () => {
    const archive = buildImgV3(FILES, KEY);
    expect(() => read(archive)).toThrow(/encrypted GTA IV archive.*needs the key.*OpenIV/);
    expect(() => read(archive, Buffer.alloc(32))).toThrow(refusal('WRONG_KEY'));
    expect(() => read(archive, Buffer.alloc(16))).toThrow(refusal('INVALID_KEY'));
  });

  it('marks the entries that a truncated archive has lost', () => {
    const { entries } = read(buildImgV2(FILES).subarray(0, 8191));
    expect(entries.map(({ truncated }) => truncated)).toEqual([false, true, true]);
  });

  it('refuses a directory that is cut short', () => {
    expect(() => read(buildImgV2(FILES).subarray(0, 100))).toThrow(refusal('IMG_TRUNCATED', 'byte 104'));
  });

  it('reads no data, and refuses what is past the limits before reading it', () => {
    const archive = buildImgV2(FILES);
    const headOnly = (size: number) => ({ size, read: sourceOf(archive.subarray(0, 104)).read });
    expect(readImgDirectory(headOnly(2 ** 33)).entries).toHaveLength(3);
    expect(() => readImgDirectory(headOnly(2 ** 33 + 1))).toThrow(refusal('TOO_LARGE', '8 GB'));
    archive.writeUInt32LE(65_536, 4);
    expect(() => readImgDirectory(headOnly(2 ** 33))).toThrow(refusal('TOO_MANY_ENTRIES', '65,535'));
  });
});

describe('readArchiveKey', () => {
  const hex = KEY.toString('hex');
  const pairs = hex.match(/../g) ?? [];

  it.each([
    ['raw bytes', KEY],
    ['hex and a line break', Buffer.from(`${hex}\r\n`)],
    ['one long number', Buffer.from(`0x${hex}`)],
    ['spaced capitals', Buffer.from(pairs.join(' ').toUpperCase())],
    ['a C array', Buffer.from(`{ ${[...KEY].map((byte) => `0x${byte.toString(16)}`).join(',\n')} };`)],
    ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${hex}`)],
    ['UTF-16', Buffer.from(`\ufeff${hex}\r\n`, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(hex, 'utf16le').swap16()],
  ])('takes %s', (_, bytes) => expect(readArchiveKey(bytes)).toEqual(KEY));

  it('says what it found instead', () => {
    expect(() => readArchiveKey(Buffer.from(hex.slice(2)))).toThrow(refusal('INVALID_KEY', '62 hexadecimal'));
    expect(() => readArchiveKey(Buffer.from('not a key'))).toThrow(refusal('INVALID_KEY', '9 bytes'));
  });
});

describe('layOutImg', () => {
  const file = fc.record({
    name: fc.stringMatching(/^[\w@-]{1,19}\.cut$/),
    size: fc.oneof(fc.nat(5000), fc.constant(2048)),
  });

  it.each([1, 2, 3] as const)('plans version %i so that another reader finds every entry', (version) => {
    fc.assert(
      fc.property(fc.array(file, { maxLength: 80, size: 'max' }), (entries) => {
        const { header, dir, paddedSizes, totalSize } = layOutImg(version, entries);
        const data = entries.map(({ size }, index) =>
          Buffer.concat([Buffer.alloc(size, index + 1)], paddedSizes[index]),
        );
        const archive = Buffer.concat([header, ...data]);
        const found = unpackImg(archive, dir ?? undefined);

        expect(archive.length).toBe(totalSize);
        expect(found.map(({ name }) => name)).toEqual(entries.map(({ name }) => name));
        const expected = data.map((bytes, index) =>
          version === 3 ? bytes.subarray(0, entries[index].size) : bytes,
        );
        expect(found.every(({ bytes }, index) => bytes.equals(expected[index]))).toBe(true);
      }),
    );
  });

  it.each([
    ['NAME_TOO_LONG', { name: 'x'.repeat(24), size: 1 }],
    ['INVALID_NAME', { name: 'сцена.cut', size: 1 }],
    ['INVALID_NAME', { name: 'a\0b', size: 1 }],
    ['ENTRY_TOO_LARGE', { name: 'a.ifp', size: 65_535 * 2048 + 1 }],
  ])('refuses with %s what version 2 cannot hold', (code, entry) => {
    expect(() => layOutImg(2, [entry])).toThrow(refusal(code));
  });

  it('takes the largest entry of version 2', () => {
    expect(layOutImg(2, [{ name: 'x'.repeat(23), size: 65_535 * 2048 }]).totalSize).toBe(65_536 * 2048);
  });
});

describeCorpus('real archives', () => {
  it('reads a mod archive and an empty one', () => {
    const archive = corpusFile('img/cuts.img');
    expect(read(archive).entries.map(({ name, size }) => [name, size])).toEqual(
      unpackImg(archive).map(({ name, bytes }) => [name, bytes.length]),
    );
    expect(read(corpusFile('img/empty-v2.img')).entries).toEqual([]);
  });

  it('recognises an encrypted archive', () => {
    expect(() => read(corpusFile('img/encrypted-v3.img'))).toThrow(refusal('ARCHIVE_ENCRYPTED'));
  });

  it("lists GTA III's 283 entries", () => {
    const dir = corpusFile('img/gta3-cuts.dir');
    const { entries } = readDirFile(dir, 2 ** 30);
    const count = (extension: string) =>
      entries.filter(({ name }) => name.toLowerCase().endsWith(extension)).length;
    expect(looksLikeDir(dir)).toBe(true);
    expect(['', '.dat', '.ifp', '.anm'].map(count)).toEqual([283, 80, 79, 124]);
  });
});
