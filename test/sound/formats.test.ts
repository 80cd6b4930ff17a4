import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { GAMES } from '../../src/core/game.js';
import { InputError } from '../../src/core/input-error.js';
import { readSound } from '../../src/formats/sound/read.js';
import {
  buildPack,
  readPackedTrack,
  readPackNames,
  readTrackPlaces,
} from '../../src/formats/sound/stream-pack.js';
import { convertSound, decodeSound, playableSound } from '../../src/kinds/sound-codecs.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import {
  describeFfmpeg,
  ffmpeg,
  heardByFfmpeg,
  packedAudio,
  toneWav,
  trackInPacks,
} from '../support/sound.js';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const sourceOf = (bytes) => ({ size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) });
const indexOf = (files) => ({ packs: files['CONFIG/StrmPaks.dat'], tracks: files['CONFIG/TrakLkup.dat'] });
const filesOf = ({ packs, tracks, pack }) => ({
  'CONFIG/StrmPaks.dat': packs,
  'CONFIG/TrakLkup.dat': tracks,
  'streams/YARD': pack,
});

const made = {};
beforeAll(async () => {
  for (const format of ['ogg', 'mp3', 'wav'])
    made[format] = Buffer.from(await convertSound(toneWav(1), format));
});

describeFfmpeg('conversion, as ffmpeg hears it', () => {
  const stereo = (rate) => toneWav(1, { rate, channels: 2 });
  test.each([
    ['ogg', 'vorbis', 'a WAV of 96 kHz', () => stereo(96000)],
    ['ogg', 'vorbis', 'an MP3', () => ffmpeg(stereo(22050), '-f', 'mp3')],
    ['mp3', 'mp3', 'an Ogg', () => ffmpeg(stereo(32000), '-f', 'ogg', '-c:a', 'libvorbis')],
    ['wav', 'adpcm', 'a WAV of 24 bits', () => ffmpeg(stereo(22050), '-f', 'wav', '-c:a', 'pcm_s24le')],
  ])('to %s (%s) from %s', async (format, encoding, _, make) => {
    const converted = await convertSound(make(), format);
    const { seconds, channels } = heardByFfmpeg(converted);
    expect(channels).toEqual([440, 880].map((hertz) => ({ hertz, level: expect.closeTo(0.35, 1) })));
    expect(Math.abs(seconds - 1)).toBeLessThan(0.1);
    expect(readSound(converted)).toMatchObject({
      encoding,
      durationMs: expect.closeTo(seconds * 1000, -1.5),
    });
  });

  test.each([
    ['Opus', ['-f', 'ogg', '-c:a', 'libopus']],
    ['6 channels', ['-f', 'ogg', '-c:a', 'libvorbis', '-ac', '6']],
    ['not a WAV, MP3 or Ogg', ['-f', 'flac']],
  ])('what the game would hang on is refused: %s', async (words, form) => {
    const bytes = ffmpeg(toneWav(0.2, { rate: 48000 }), ...form);
    await expect(convertSound(bytes, 'ogg')).rejects.toThrow(words);
    expect(() => buildPack(indexOf(packedAudio({})), 'YARD', new Map([[705, bytes]]))).toThrow(words);
  });
});

test.each(['ogg', 'mp3', 'wav'])(
  'a file that is as the game needs it keeps its bytes: %s',
  async (format) => {
    expect(await convertSound(made[format], format)).toBe(made[format]);
  },
);

test('a file that is cut short, empty or too long is refused', async () => {
  await expect(convertSound(made.ogg.subarray(0, -9), 'ogg')).rejects.toThrow('damaged');
  await expect(convertSound(toneWav(1).subarray(0, -900), 'ogg')).rejects.toThrow('cut short');
  await expect(convertSound(toneWav(0), 'ogg')).rejects.toThrow('no sound');
  await expect(convertSound(toneWav(901, { rate: 10 }), 'ogg')).rejects.toThrow('15 minutes');
});

test('a damaged file is read or refused with a reason, and no changed Ogg gets into a pack', () => {
  const index = indexOf(packedAudio({}));
  const place = fc.oneof(fc.nat(80), fc.nat());
  fc.assert(
    fc.property(
      fc.constantFrom('ogg', 'mp3', 'wav'),
      place,
      fc.integer({ min: 1, max: 255 }),
      (format, at, bits) => {
        const bytes = Buffer.from(made[format]);
        bytes[at % bytes.length] ^= bits;
        expect(() => buildPack(index, 'YARD', new Map([[705, bytes]]))).toThrow(InputError);
        let facts;
        try {
          facts = readSound(bytes);
          playableSound(bytes, facts);
        } catch (error) {
          return expect(error).toBeInstanceOf(InputError);
        }
        expect(Number.isFinite(facts.durationMs)).toBe(true);
      },
    ),
  );
});

describe('packs', () => {
  test('both readers find each track of a new pack, and no other record changes', () => {
    const stock = indexOf(packedAudio({ 626: made.ogg }));
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(1921), { minLength: 1, maxLength: 3 }), (records) => {
        const built = buildPack(stock, 'YARD', new Map(records.map((record) => [record, made.ogg])));
        const places = readTrackPlaces(built.tracks);
        for (const record of records) {
          expect(sha256(trackInPacks(filesOf(built), record))).toBe(sha256(made.ogg));
          expect(sha256(readPackedTrack(sourceOf(built.pack), places[record]))).toBe(sha256(made.ogg));
        }
        expect(
          built.tracks.every(
            (byte, at) => byte === stock.tracks[at] || records.includes(Math.floor(at / 12)),
          ),
        ).toBe(true);
      }),
      { numRuns: 10 },
    );
  });
});

describeCorpus('real sound', () => {
  const expected = () => JSON.parse(corpusFile('sound/expected.json').toString());
  const config = (folder) => ({
    packs: corpusFile(`sound/${folder}/audio/CONFIG/StrmPaks.dat`),
    tracks: corpusFile(`sound/${folder}/audio/CONFIG/TrakLkup.dat`),
  });
  function expectOgg(ogg, { oggBytes, oggSha256, channels, sampleRate, samples, durationMs }) {
    const facts = readSound(ogg);
    expect([ogg.length, sha256(ogg), Math.round(facts.durationMs)]).toEqual([
      oggBytes,
      oggSha256,
      durationMs,
    ]);
    expect(facts).toMatchObject({
      channels,
      sampleRate,
      durationMs: expect.closeTo((samples / sampleRate) * 1000),
      damage: undefined,
    });
  }

  test("the stock index places every scene's track", () => {
    const { packs, trackCount, cutscenePackBytes, tracks } = expected().sa;
    const places = readTrackPlaces(config('sa').tracks);
    expect([readPackNames(config('sa').packs), places.length]).toEqual([packs, trackCount]);
    const records = [...GAMES.SAN_ANDREAS.tracks.values()].map(({ record }) => record);
    expect(Object.fromEntries(records.map((record) => [record, Object.values(places[record])]))).toEqual(
      tracks,
    );
    expect(places[766].offset + 8068 + places[766].size).toBe(cutscenePackBytes);
  });

  test("a mod's shrunken pack gives the one track that its stale index still finds", () => {
    const { changedTracks, AA } = expected()['sa-mod'];
    const [stock, places] = ['sa', 'sa-mod'].map((folder) =>
      readTrackPlaces(config(folder).tracks).map((place) => JSON.stringify(place)),
    );
    expect(places.flatMap((place, record) => (place === stock[record] ? [] : [record]))).toEqual(
      changedTracks,
    );
    const pack = sourceOf(corpusFile('sound/sa-mod/audio/STREAMS/AA'));
    expect(pack.size / AA.stride).toBe(AA.tracksByWalking);
    for (let offset = 0; offset < pack.size; offset += AA.stride)
      expectOgg(readPackedTrack(pack, { offset, size: AA.stride - 8068 }), AA.everyTrack);
    const own = readTrackPlaces(config('sa-mod').tracks).filter((place) => place.pack === 0);
    const outcomes = own.map((place) => {
      try {
        return expectOgg(readPackedTrack(pack, place), AA.everyTrack);
      } catch (error) {
        return error.message;
      }
    });
    expect(outcomes.flatMap((message, record) => (message ? [] : [record]))).toEqual(AA.recordsThatFindAnOgg);
    expect(outcomes.filter((message) => message?.includes('past the end'))).toHaveLength(
      AA.recordsPastTheEnd,
    );
  });

  test('the pack that we build is the reference one, byte for byte', () => {
    const [index, pack] = [config('sa-built'), corpusFile('sound/sa-built/audio/streams/YARD')];
    const oggs = Object.entries(expected()['sa-built']).map(
      ([scene, { track, pack: name, offset, ...facts }]) => {
        const place = readTrackPlaces(index.tracks)[GAMES.SAN_ANDREAS.tracks.get(scene).record];
        expect([readPackNames(index.packs)[place.pack], place.offset]).toEqual([name, offset]);
        const ogg = readPackedTrack(sourceOf(pack), place);
        expectOgg(ogg, facts);
        return [track, ogg];
      },
    );
    const built = buildPack(config('sa'), 'YARD', new Map(oggs));
    expect([built.packs, built.tracks, built.pack].map(sha256)).toEqual(
      [index.packs, index.tracks, pack].map(sha256),
    );
  });

  test('each track of III and Vice City has its scene, its form and its sound', async () => {
    for (const [path, file] of Object.entries(expected().files)) {
      const bytes = corpusFile(`sound/${path}`);
      const track = GAMES[path.startsWith('vc') ? 'VICE_CITY' : 'GTA3'].tracks.get(file.scene);
      expect([track.file, bytes.length, sha256(bytes)]).toEqual([
        path.split('/').at(-1).toLowerCase(),
        file.bytes,
        file.sha256,
      ]);
      if (!file.codec) {
        expect(() => readSound(bytes)).toThrow('Git LFS pointer');
        continue;
      }
      const facts = readSound(bytes);
      const { channels, sampleRate, damaged = false } = file;
      expect({ path, ...facts, damaged: Boolean(facts.damage) }).toMatchObject({
        path,
        channels,
        sampleRate,
        damaged,
        encoding: file.codec === 'mp3' ? 'mp3' : 'adpcm',
      });
      // ffmpeg left out the four frames that it could not decode. They take their time all the same.
      const lostMs = damaged ? (4 * 1152 * 1000) / sampleRate : 0;
      expect(Math.abs(facts.durationMs - lostMs - file.durationMs)).toBeLessThan(
        file.codec === 'mp3' ? 60 : 1,
      );
      if (damaged) continue;
      const [left] = (await decodeSound(file.codec === 'mp3' ? bytes.subarray(0, 500_000) : bytes, facts))
        .channelData;
      const level = (second) =>
        Math.sqrt(
          left
            .subarray(second * sampleRate, (second + 1) * sampleRate)
            .reduce((sum, x) => sum + Math.min(1, x * x), 0) / sampleRate,
        );
      expect(file.rmsBySecond.map((_, second) => level(second))).toEqual(
        file.rmsBySecond.map((rms) => expect.closeTo(rms, 3)),
      );
      if (!file.pcmSha256) continue;
      expect([left.length, sha256(playableSound(bytes, facts).subarray(44))]).toEqual([
        file.samples,
        file.pcmSha256,
      ]);
      expect([bytes.readUInt16LE(32), bytes.readUInt32LE(bytes.indexOf('fact') + 8)]).toEqual([
        file.blockBytes,
        file.factSamples,
      ]);
    }
  });
});
