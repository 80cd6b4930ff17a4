// Sound for tests, and a reader of San Andreas's packs from their published layout. It shares no code with src.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { describeIf } from './needs.js';

export const describeFfmpeg = describeIf(spawnSync('ffmpeg', ['-version']).status === 0);

const words = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const chunk = (tag, ...parts) =>
  Buffer.concat([Buffer.from(tag), words(Uint32Array, Buffer.concat(parts).length), ...parts]);

/** A 16-bit WAV. Channel n has a tone of 440 Hz times n + 1 at half the full level, unless `wave` says otherwise. */
export function toneWav(
  seconds,
  {
    rate = 8000,
    channels = 1,
    wave = (time, channel) => Math.sin(2 * Math.PI * 440 * (channel + 1) * time) / 2,
  } = {},
) {
  const samples = Int16Array.from(
    { length: Math.round(seconds * rate) * channels },
    (_, at) => 32767 * wave(Math.floor(at / channels) / rate, at % channels),
  );
  const format = [
    words(Uint16Array, 1, channels),
    words(Uint32Array, rate, rate * channels * 2),
    words(Uint16Array, channels * 2, 16),
  ];
  return chunk(
    'RIFF',
    Buffer.from('WAVE'),
    chunk('fmt ', ...format),
    chunk('data', Buffer.from(samples.buffer)),
  );
}

export const ffmpeg = (input, ...output) =>
  execFileSync('ffmpeg', ['-v', 'error', '-xerror', '-i', '-', ...output, '-'], {
    input,
    maxBuffer: 2 ** 28,
  });

/** How long ffmpeg finds a file, and the pitch and level of each of two channels. */
export function heardByFfmpeg(bytes) {
  const samples = new Float32Array(
    new Uint8Array(ffmpeg(bytes, '-f', 'f32le', '-ac', '2', '-ar', '16000')).buffer,
  );
  const channels = [0, 1].map((channel) => {
    const middle = samples.filter((_, at) => at % 2 === channel).subarray(3200, 11200);
    const rises = middle.filter((sample, at) => sample >= 0 && middle[at - 1] < 0).length;
    return { hertz: Math.round(rises / 5) * 10, level: Math.hypot(...middle) / Math.sqrt(middle.length) };
  });
  return { seconds: samples.length / 32000, channels };
}

const KEY = Buffer.from('EA3AC4A19AA814F348B0D7239DE8FFF1', 'hex');
const masked = (pack) => Buffer.from(pack.map((byte, at) => byte ^ KEY[at % 16]));

/** Follows a record as the game does. `files` are by their paths below `audio/`. */
export function trackInPacks(files, record) {
  const [names, index] = [
    Buffer.from(files['CONFIG/StrmPaks.dat']),
    Buffer.from(files['CONFIG/TrakLkup.dat']),
  ];
  const [number, offset, size] = [
    index[record * 12],
    index.readUInt32LE(record * 12 + 4),
    index.readUInt32LE(record * 12 + 8),
  ];
  const name = names.toString('latin1', number * 16, number * 16 + 16).replace(/\0.*/s, '');
  assert.match(name, /^[^.]{1,15}$/);
  const track = masked(files[`streams/${name}`]).subarray(offset, offset + 8068 + size);
  assert.deepEqual(
    [track.readInt32LE(7992), track.readInt32LE(7996), track.readUInt32LE(8000), track.readUInt16LE(8064)],
    [-1, 0, size, 1],
  );
  return track.subarray(8068);
}

/** The `audio/` of a San Andreas whose CUTSCENE has these Oggs, by record. Its other records lead nowhere. */
export function packedAudio(oggs: Record<number, Uint8Array>) {
  const index = Buffer.alloc(1922 * 12, 0xcd);
  for (let at = 0; at < index.length; at += 12) index.fill(0, at, at + 1).fill(0, at + 4, at + 12);
  let pack = Buffer.alloc(0);
  for (const [record, ogg] of Object.entries(oggs)) {
    index[record * 12] = 1;
    words(Uint32Array, pack.length, ogg.length).copy(index, record * 12 + 4);
    const header = Buffer.alloc(8068);
    words(Int32Array, -1, 0, ogg.length).copy(header, 7992);
    header[8064] = 1;
    pack = Buffer.concat([pack, header, ogg]);
  }
  const names = Buffer.from('AA'.padEnd(16, '\0') + 'CUTSCENE'.padEnd(16, '\0'));
  return { 'CONFIG/StrmPaks.dat': names, 'CONFIG/TrakLkup.dat': index, 'streams/CUTSCENE': masked(pack) };
}
