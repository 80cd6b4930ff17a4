import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { zipSync } from 'fflate';
import { expect, test } from '@jest/globals';
import { globSync } from 'tinyglobby';
import { Inbox } from '../../src/disk/receive.js';
import { casesCatalog } from '../support/cases.js';
import { tempFolder } from '../support/temp.js';

const CONTENT = 'xof 0303txt 0032';
const [FLAGS, METHOD, CHECKSUM] = [8, 10, 16];

/** `change` may alter each record of the ZIP's directory. */
function zipOf(names, change = () => {}) {
  const zip = Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, Buffer.from(CONTENT)]))));
  let at = -1;
  for (const name of names) change(zip.subarray((at = zip.indexOf('PK\x01\x02', at + 1))), name);
  return zip;
}

async function unpacked(zip) {
  const inbox = new Inbox();
  try {
    await inbox.receive('a.zip', Readable.from([zip]));
    const paths = globSync('**/*.x', { cwd: inbox.folder }).sort();
    for (const path of paths) expect(readFileSync(join(inbox.folder, path), 'utf8')).toBe(CONTENT);
    return paths;
  } finally {
    inbox.remove();
  }
}

test('a name is read as UTF-8 with or without the flag, and else as code page 437', async () => {
  const unflagged = (record) => record.writeUInt16LE(0, FLAGS);
  const dos = (record) => record.writeUInt8(0x82, 47);
  for (const zip of [zipOf(['héros.x']), zipOf(['héros.x'], unflagged), zipOf(['heros.x'], dos)])
    expect(await unpacked(zip)).toEqual(['a.zip/héros.x']);
});

test('an entry that is passed over refuses nothing, whatever its name or packing', async () => {
  const names = ['../Thumbs.db', '/.DS_Store', 'C:\\Thumbs.db', 'a.x'];
  const zip = zipOf(names, (record, name) => name === 'a.x' || record.writeUInt16LE(14, METHOD));
  expect(await unpacked(zip)).toEqual(['a.zip/a.x']);
});

test('no name leads out of the folder', async () => {
  expect(await unpacked(zipOf(['../../a.x', '/b.x']))).toEqual(['a.zip/a.x', 'a.zip/b.x']);
});

test.each([
  ['is protected by a password', FLAGS, 0x01],
  ['is protected by a password', FLAGS, 0x41],
  ['"a.x" is compressed in a way that we cannot read', METHOD, 14],
  ['"a.x" is damaged', CHECKSUM, 0],
])('a ZIP is refused with "%s"', async (words, field, value) => {
  await expect(
    unpacked(zipOf(['a.x'], (record) => record.writeUInt16LE(value, field))),
  ).rejects.toMatchObject({
    code: 'UNKNOWN_FORMAT',
    message: expect.stringContaining(words),
  });
});

test('the command takes a ZIP as a mod of its game, and a newer download as the same mod', async () => {
  const { json, textOf } = await casesCatalog({ hasGame: false });
  const modWith = (words) => zipSync({ 'Yard/yard.fxt': Buffer.from(`YARD_01 ${words}\n B indented`) });
  const folder = tempFolder({
    'mod.zip': modWith('One'),
    'locked.zip': zipOf(['a.x'], (record) => record.writeUInt16LE(1, FLAGS)),
  });
  const [zip, locked] = [join(folder, 'mod.zip'), join(folder, 'locked.zip')];
  expect(await json('import', locked, zip, 'game')).toMatchObject({
    collections: ['sa', 'yard'],
    diagnostics: [
      { file: locked, message: expect.stringContaining('password') },
      { file: join(zip, 'Yard', 'yard.fxt'), code: 'FXT_KEY_LOST' },
    ],
  });
  writeFileSync(zip, modWith('Two'));
  expect(await json('import', zip)).toMatchObject({ collections: ['yard'] });
  expect([await textOf('YARD_01', 'yard'), await textOf('YARD_01', 'sa')]).toEqual([
    ['Two'],
    ['Mind the gate.'],
  ]);
});
