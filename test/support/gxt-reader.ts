// Unpacks a San Andreas or GTA IV text file. It shares no code with src, and throws on any slip in the layout.
import assert from 'node:assert/strict';

/** Each table's strings by key hash, both in file order. A character of a string is one font code. */
export function unpackGxt(bytes: Uint8Array): Map<string, Map<number, string>> {
  const file = Buffer.from(bytes);
  const tag = (offset: number) => file.toString('latin1', offset, offset + 4);
  const name8 = (offset: number) => file.toString('latin1', offset, offset + 8).replace(/\0.*/s, '');
  const characterSize = file.readUInt16LE(2) / 8;

  function tableAt(start: number) {
    const dataTag = start + 8 + file.readUInt32LE(start + 4);
    assert.deepEqual([start % 4, tag(start), tag(dataTag)], [0, 'TKEY', 'TDAT']);
    const dataEnd = dataTag + 8 + file.readUInt32LE(dataTag + 4);
    const data = file.toString(characterSize === 1 ? 'latin1' : 'utf16le', dataTag + 8, dataEnd);
    const strings = new Map<number, string>();
    for (let record = start + 8; record < dataTag; record += 8) {
      const position = file.readUInt32LE(record) / characterSize;
      const end = data.indexOf('\0', position);
      assert.ok(end >= 0, 'a string has no end');
      strings.set(file.readUInt32LE(record + 4), data.slice(position, end));
    }
    return strings;
  }

  if (tag(4) === 'TKEY') return new Map([['MAIN', tableAt(4)]]);
  assert.equal(tag(4), 'TABL');
  const tables = new Map<string, Map<number, string>>();
  for (let record = 12; record < 12 + file.readUInt32LE(8); record += 12) {
    const name = name8(record);
    const offset = file.readUInt32LE(record + 8);
    if (name !== 'MAIN') assert.equal(name8(offset), name);
    tables.set(name, tableAt(name === 'MAIN' ? offset : offset + 8));
  }
  return tables;
}
