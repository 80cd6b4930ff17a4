import { latin1Text, tagAt } from '../binary/bytes.js';
import type { SoundFacts } from './sound.js';

const KILOBITS = {
  first: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  later: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
};
const RATES = [44_100, 48_000, 32_000];
/** By the two bits of the version: 2.5, none, 2 and 1. */
const RATE_DIVISORS = [4, 0, 2, 1];
/** How far into a file, after its tags, the first frame is looked for. */
const MOST_LEADING_BYTES = 65_536;

interface Frame {
  size: number;
  samples: number;
  sampleRate: number;
  channels: number;
}

function frameAt(bytes: Uint8Array, at: number): Frame | undefined {
  if (bytes[at] !== 0xff) return undefined;
  const [second = 0, third = 0, fourth = 0] = bytes.subarray(at + 1, at + 4);
  const divisor = RATE_DIVISORS[(second >> 3) & 3];
  const kilobits = KILOBITS[divisor === 1 ? 'first' : 'later'][third >> 4];
  const rate = RATES[(third >> 2) & 3];
  const isLayer3 = (second & 0xe6) === 0xe2;
  if (!isLayer3 || !divisor || !kilobits || !rate) return undefined;
  const [samples, sampleRate] = [divisor === 1 ? 1152 : 576, rate / divisor];
  const size = Math.floor((samples * kilobits * 125) / sampleRate) + ((third >> 1) & 1);
  return { size, samples, sampleRate, channels: fourth >> 6 === 3 ? 1 : 2 };
}

/** Any bytes may look like one frame, so this asks for three in a row. */
function nextRun(bytes: Uint8Array, from: number, until: number): number | undefined {
  for (let at = bytes.indexOf(0xff, from); at >= 0 && at < until; at = bytes.indexOf(0xff, at + 1)) {
    const first = frameAt(bytes, at);
    const second = first && frameAt(bytes, at + first.size);
    const third = first && second && frameAt(bytes, at + first.size + second.size);
    if (third && first.sampleRate === third.sampleRate) return at;
  }
  return undefined;
}

function endOfTags(bytes: Uint8Array): number {
  let at = 0;
  while (latin1Text(bytes, at, at + 3) === 'ID3')
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
  return at;
}

/** Encoders put their notes in a first frame with no sound. LAME's say how much silence it added. */
function samplesNotHeard(bytes: Uint8Array, at: number, { samples }: Frame): number {
  const notes = [13, 21, 36]
    .map((offset) => at + offset)
    .find((place) => /Xing|Info/.test(tagAt(bytes, place)));
  if (notes === undefined) return 0;
  const [a = 0, b = 0, c = 0] = /LAME|Lav[cf]/.test(tagAt(bytes, notes + 120))
    ? bytes.subarray(notes + 141)
    : [];
  return samples + ((a << 4) | (b >> 4)) + (((b & 15) << 8) | c);
}

/** Counts the frames, since a file of variable rate need not state its length. Undefined for what is no MP3. */
export function readMp3(bytes: Uint8Array): SoundFacts | undefined {
  const tagsEnd = endOfTags(bytes);
  const start = nextRun(bytes, tagsEnd, tagsEnd + MOST_LEADING_BYTES);
  if (start === undefined) return undefined;
  const first = frameAt(bytes, start) as Frame;
  let samples = -samplesNotHeard(bytes, start, first);
  let damage: string | undefined;
  for (let at: number | undefined = start; at !== undefined;) {
    const frame = frameAt(bytes, at);
    const next: number | undefined = frame ? at + frame.size : nextRun(bytes, at, bytes.length);
    if (frame) samples += frame.samples;
    else if (next) damage ??= `It is damaged: the sound breaks off at byte ${at}, and goes on at ${next}.`;
    at = next;
  }
  const { channels, sampleRate } = first;
  return {
    format: 'mp3',
    encoding: 'mp3',
    channels,
    sampleRate,
    durationMs: (samples / sampleRate) * 1000,
    damage,
  };
}
