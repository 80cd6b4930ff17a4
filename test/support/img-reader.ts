// Unpacks plain IMG archives. It shares no code with src, and throws where the game would read nonsense.
import assert from 'node:assert/strict';

/** Versions 1 and 2 give whole sectors, padding included. Version 1 needs its `dir`. */
export function unpackImg(bytes: Uint8Array, dir?: Uint8Array): { name: string; bytes: Buffer }[] {
  const archive = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { entries, directoryEnd } = dir ? listV1(Buffer.from(dir)) : listWithHeader(archive);
  return entries.map(({ name, sector, size }) => {
    const start = sector * 2048;
    assert.ok(start >= directoryEnd && start + size <= archive.length, `${name} lies outside the data`);
    return { name, bytes: archive.subarray(start, start + size) };
  });
}

const nameAt = (bytes: Buffer, offset: number) => bytes.toString('latin1', offset, bytes.indexOf(0, offset));

function listV1(dir: Buffer) {
  const entries = Array.from({ length: dir.length / 32 }, (_, index) => ({
    sector: dir.readUInt32LE(32 * index),
    size: dir.readUInt32LE(32 * index + 4) * 2048,
    name: nameAt(dir, 32 * index + 8),
  }));
  return { entries, directoryEnd: 0 };
}

function listWithHeader(archive: Buffer) {
  return archive.toString('latin1', 0, 4) === 'VER2' ? listV2(archive) : listV3(archive);
}

function listV2(archive: Buffer) {
  const entries = Array.from({ length: archive.readUInt32LE(4) }, (_, index) => ({
    sector: archive.readUInt32LE(8 + 32 * index),
    size: archive.readUInt16LE(12 + 32 * index) * 2048,
    name: nameAt(archive, 16 + 32 * index),
  }));
  return { entries, directoryEnd: 8 + 32 * entries.length };
}

function listV3(archive: Buffer) {
  assert.equal(archive.toString('hex', 0, 8), '522a4ea903000000');
  assert.equal(archive.toString('hex', 16, 20), '1000e900');
  const count = archive.readUInt32LE(8);
  let nameOffset = 20 + 16 * count;
  const entries = Array.from({ length: count }, (_, index) => {
    const record = archive.subarray(20 + 16 * index);
    const name = nameAt(archive, nameOffset);
    nameOffset += name.length + 1;
    const room = record.readUInt16LE(12) * 2048;
    const isResource = record.readUInt32LE(0) >>> 30 !== 0;
    const size = isResource ? room - (record.readUInt16LE(14) & 0x7ff) : record.readUInt32LE(0);
    assert.ok(size <= room, `${name} is larger than its blocks`);
    return { name, size, sector: record.readUInt32LE(8) };
  });
  assert.equal(nameOffset, 20 + archive.readUInt32LE(12));
  return { entries, directoryEnd: nameOffset };
}
