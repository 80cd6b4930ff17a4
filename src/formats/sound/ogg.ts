import { latin1Text, tagAt, uint32At } from '../binary/bytes.js';
import { badSound, type SoundFacts } from './sound.js';

const PAGE_HEADER = 27;
const CHECKSUM_AT = 22;
const LAST_PAGE = 4;

// Ogg's CRC runs from the high bit, unlike ZIP's, which the crc-32 package has.
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

function checksumOf(page: Uint8Array): number {
  let crc = 0;
  for (let at = 0; at < page.length; at++) {
    const byte = at >= CHECKSUM_AT && at < CHECKSUM_AT + 4 ? 0 : (page[at] as number);
    crc = (crc << 8) ^ (CRC_TABLE[(crc >>> 24) ^ byte] as number);
  }
  return crc >>> 0;
}

function pageAt(bytes: Uint8Array, at: number): Uint8Array | undefined {
  const body = at + PAGE_HEADER + (bytes[at + PAGE_HEADER - 1] ?? 0);
  const end = bytes.subarray(at + PAGE_HEADER, body).reduce((sum, size) => sum + size, body);
  const page = bytes.subarray(at, end);
  const isWhole = tagAt(bytes, at) === 'OggS' && end <= bytes.length;
  return isWhole && checksumOf(page) === uint32At(page, CHECKSUM_AT) ? page : undefined;
}

/** Checks every page. `size` is where the sound ends, since an index may give a track more bytes than it has. */
export function readOgg(bytes: Uint8Array): SoundFacts & { size: number } {
  const first = pageAt(bytes, 0);
  if (!first) throw badSound('It is damaged: its first Ogg page cannot be read.');
  const header = first.subarray(PAGE_HEADER + (first[PAGE_HEADER - 1] ?? 0));
  if (latin1Text(header, 0, 7) !== '\x01vorbis') {
    const held = tagAt(header, 0) === 'Opus' ? 'Opus' : 'something else than Vorbis';
    throw badSound(`This Ogg holds ${held}, which cannot be read. Save it as Ogg Vorbis, WAV or MP3.`);
  }
  const [channels = 0, sampleRate] = [header[11], uint32At(header, 12)];
  if (channels === 0 || sampleRate === 0)
    throw badSound('It is damaged: its header gives no channels or no rate.');

  let [size, samples, isEnded] = [0, 0, false];
  for (let page: Uint8Array | undefined = first; page && !isEnded; page = pageAt(bytes, size)) {
    if (uint32At(page, 14) !== uint32At(first, 14)) break;
    // A page on which no packet ends has -1 for its position.
    if (uint32At(page, 10) === 0) samples = uint32At(page, 6);
    size += page.length;
    isEnded = ((page[5] ?? 0) & LAST_PAGE) !== 0;
  }
  const goesOn = isEnded ? tagAt(bytes, size) === 'OggS' : size < bytes.length;
  const fault = isEnded ? 'a second stream follows its first' : `its Ogg page at byte ${size} cannot be read`;
  const durationMs = (samples / sampleRate) * 1000;
  const damage = goesOn ? `It is damaged: ${fault}.` : undefined;
  return { format: 'ogg', encoding: 'vorbis', channels, sampleRate, durationMs, size, damage };
}
