// Sound, workbooks and ZIPs. A checksum would stop nearly all damage at the door, so most inputs get a right one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from '@jest/globals';
import { zipEntries } from '../../src/disk/zip.js';
import { rowsOfSheet } from '../../src/formats/sheet/headed-rows.js';
import { openSheet } from '../../src/formats/sheet/open.js';
import { lineSheet } from '../../src/formats/sheet/read-sheet.js';
import { readSound } from '../../src/formats/sound/read.js';
import {
  buildPack,
  readPackedTrack,
  readPackNames,
  readTrackPlaces,
} from '../../src/formats/sound/stream-pack.js';
import { convertSound, encodeSound, playableSound } from '../../src/kinds/sound-codecs.js';
import { fuzz, variantsOf } from '../support/fuzz.js';
import { packedAudio, toneWav } from '../support/sound.js';
import { tempFolder } from '../support/temp.js';
import { buildWorkbook } from '../support/workbook.js';

const tone = Float32Array.from({ length: 800 }, (_, at) => Math.sin(at / 3) / 2);
const [ogg, mp3, adpcm] = await Promise.all(
  ['ogg', 'mp3', 'wav'].map((format) => encodeSound({ channelData: [tone, tone], sampleRate: 8000 }, format)),
);

/** Gives each whole page the checksum of what it holds now. */
function resealed(bytes) {
  for (let at = 0, end; at + 27 <= bytes.length; at = end) {
    const body = at + 27 + bytes[at + 26];
    end = bytes.subarray(at + 27, body).reduce((sum, size) => sum + size, body);
    let crc = 0;
    for (const byte of bytes.fill(0, at + 22, at + 26).subarray(at, end)) {
      crc ^= byte << 24;
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
    }
    bytes.writeInt32LE(crc, at + 22);
  }
  return bytes;
}

const anyOf = (sound, reach) => fc.oneof(variantsOf(sound, reach), variantsOf(sound));

describe.each([
  ['WAV', variantsOf(toneWav(0.02, { channels: 2 }), 44), 'ogg'],
  ['ADPCM', anyOf(adpcm, 68), 'mp3'],
  ['MP3', anyOf(Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\0\x02ab'), mp3]), 60), 'wav'],
  ['Ogg', anyOf(ogg, 120).map((bytes) => resealed(Buffer.from(bytes))), 'mp3'],
])('a damaged %s', (name, files, format) => {
  test('is read or refused', () =>
    fuzz(name, files, (bytes) => {
      const facts = readSound(bytes);
      playableSound(bytes, facts);
      expect(facts.durationMs).toBeLessThan(Infinity);
    }));

  test('is refused, or converted to a sound that reads back clean', () =>
    fuzz(
      `${name}, converted`,
      files,
      async (bytes) => {
        const converted = await convertSound(bytes, format);
        expect(() => readSound(converted)).not.toThrow();
        expect(readSound(converted).damage).toBeUndefined();
      },
      0.02,
    ));
});

test('a rate that no recording has, and an Ogg of an unknown version, are refused', async () => {
  await expect(convertSound(toneWav(800, { rate: 1 }), 'ogg')).rejects.toThrow('a rate of only 1 Hz');
  const broken = Buffer.from(ogg);
  broken[broken.indexOf('vorbis') + 6] = 1;
  await expect(convertSound(resealed(broken), 'mp3')).rejects.toThrow('cannot be decoded');
});

test('the shortest sound makes an MP3 that is known as one', async () => {
  expect(readSound(await convertSound(toneWav(0.002), 'mp3')).format).toBe('mp3');
});

describe('a stream pack', () => {
  const audio = packedAudio({ 0: ogg, 1: ogg });
  const sound = {
    packs: audio['CONFIG/StrmPaks.dat'],
    tracks: audio['CONFIG/TrakLkup.dat'].subarray(0, 24),
    pack: audio['streams/CUTSCENE'],
  };

  function usePack({ pack, ...index }) {
    function read(offset, length) {
      expect(length >= 0 && offset + length <= pack.length).toBe(true);
      return pack.subarray(offset, offset + length);
    }
    readPackNames(index.packs);
    const track = readPackedTrack({ size: pack.length, read }, readTrackPlaces(index.tracks).at(-1));
    buildPack(index, 'YARD', new Map([[1, track]]));
  }

  test.each([
    ['StrmPaks.dat', 'packs'],
    ['TrakLkup.dat', 'tracks'],
    ['stream pack', 'pack'],
  ])('with a damaged %s gives its track or is refused', (name, part) =>
    fuzz(name, variantsOf(sound[part]), (bytes) => usePack({ ...sound, [part]: bytes }), 0.2),
  );
});

describe('a workbook', () => {
  const sound = buildWorkbook({
    lines: [
      ['scene', 'key', 'start_ms', 'duration_ms', 'american'],
      ['a', 'HI', { time: 25.4 }, 900, 'Me & you'],
      ['a', 'BYE', 0, 900, { date: 45000 }],
    ],
  });
  const parts = unzipSync(sound);
  const withDamagedPart = fc.oneof(
    ...Object.keys(parts).map((path) => ({
      weight: path.includes('worksheets') ? 8 : 1,
      arbitrary: variantsOf(strFromU8(parts[path])).map((xml) =>
        zipSync({ ...parts, [path]: xml }, { level: 0 }),
      ),
    })),
  );
  const use = async (bytes) =>
    rowsOfSheet(await openSheet({ name: 'a.xlsx', bytes }), lineSheet({ languages: ['american'] }));

  test.each([
    ['.xlsx', variantsOf(sound)],
    ['XML of an .xlsx', withDamagedPart],
  ])('with a damaged %s is read or refused', (name, files) => fuzz(name, files, use, 0.1));
});

test('a damaged ZIP is unpacked to the sizes that it states, or refused', () => {
  const path = join(tempFolder(), 'a.zip');
  const text = Buffer.from('info\nend\n');
  const sound = zipSync({ 'mod/a.cut': text, 'mod/é.txt': [text, { level: 0 }] }, { mtime: '2004-10-26' });
  async function use(bytes) {
    writeFileSync(path, bytes);
    for await (const entry of zipEntries(path, 'a.zip'))
      expect(await buffer(entry.open())).toHaveLength(entry.size);
  }
  return fuzz('ZIP', variantsOf(sound), use, 0.2);
});
