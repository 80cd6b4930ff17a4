// Builds IMG archives straight from the published layouts. It shares no code with src, so each checks the other.
import { createCipheriv } from 'node:crypto';

export interface ImgFile {
  name: string;
  bytes: Uint8Array;
}

const sectorsFor = (size: number) => Math.ceil(size / 2048);
const padded = (bytes: Uint8Array) => Buffer.concat([bytes], sectorsFor(bytes.length) * 2048);
const dataOf = (entries: ImgFile[]) => entries.map(({ bytes }) => padded(bytes));

function classicRecords(entries: ImgFile[], firstSector: number) {
  const records = Buffer.alloc(32 * entries.length);
  let sector = firstSector;
  entries.forEach(({ name, bytes }, index) => {
    records.writeUInt32LE(sector, 32 * index);
    records.writeUInt32LE(sectorsFor(bytes.length), 32 * index + 4);
    records.write(name, 32 * index + 8, 24, 'latin1');
    sector += sectorsFor(bytes.length);
  });
  return records;
}

export function buildImgV1(entries: ImgFile[]) {
  return { img: Buffer.concat(dataOf(entries)), dir: classicRecords(entries, 0) };
}

export function buildImgV2(entries: ImgFile[]) {
  const header = Buffer.from('VER2\0\0\0\0');
  header.writeUInt32LE(entries.length, 4);
  const records = classicRecords(entries, sectorsFor(8 + 32 * entries.length));
  return Buffer.concat([padded(Buffer.concat([header, records])), ...dataOf(entries)]);
}

/** A `.wad` entry is recorded as a resource, as in the game's archives. With `key`, the directory is encrypted. */
export function buildImgV3(entries: ImgFile[], key?: Uint8Array) {
  const records = Buffer.alloc(16 * entries.length);
  const names = Buffer.from(entries.map(({ name }) => `${name}\0`).join(''), 'latin1');
  let sector = sectorsFor(20 + records.length + names.length);
  entries.forEach(({ name, bytes }, index) => {
    const record = records.subarray(16 * index);
    const sectors = sectorsFor(bytes.length);
    const isResource = /\.wad$/i.test(name);
    record.writeUInt32LE(isResource ? 0xc0001234 : bytes.length, 0);
    record.writeUInt32LE(isResource ? 1 : 0, 4);
    record.writeUInt32LE(sector, 8);
    record.writeUInt16LE(sectors, 12);
    record.writeUInt16LE(isResource ? 0x2000 | (sectors * 2048 - bytes.length) : 0, 14);
    sector += sectors;
  });

  const header = Buffer.from('522a4ea90300000000000000000000001000e900', 'hex');
  header.writeUInt32LE(entries.length, 8);
  header.writeUInt32LE(records.length + names.length, 12);
  const directory = [header, Buffer.concat([records, names])].map((run) => (key ? encrypt(run, key) : run));
  return Buffer.concat([padded(Buffer.concat(directory)), ...dataOf(entries)]);
}

function encrypt(run: Buffer, key: Uint8Array) {
  const result = Buffer.from(run);
  const blocks = result.subarray(0, run.length & ~15);
  for (let pass = 0; pass < 16; pass++) {
    blocks.set(createCipheriv('aes-256-ecb', key, null).setAutoPadding(false).update(blocks));
  }
  return result;
}
