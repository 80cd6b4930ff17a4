import { concatUint8Arrays } from 'uint8array-extras';
import {
  chunk,
  latin1Bytes,
  roundUp,
  tagAt,
  uint16,
  uint16At,
  uint32,
  uint32At,
  viewOf,
} from '../binary/bytes.js';
import { badSound, type Samples, type SoundFacts } from './sound.js';

const TAG = { pcm: 1, microsoftAdpcm: 2, adpcm: 0x11, extensible: 0xfffe };
/** Float, A-law and mu-law besides. */
const READABLE_TAGS = [TAG.pcm, TAG.microsoftAdpcm, 3, 6, 7, TAG.adpcm];
const MOST_CHUNKS = 1000;

function chunksOf(bytes: Uint8Array): Map<string, { body: Uint8Array; isWhole: boolean }> {
  const chunks: ReturnType<typeof chunksOf> = new Map();
  for (let at = 12, seen = 0; at + 8 <= bytes.length && !chunks.has('data') && seen < MOST_CHUNKS; seen++) {
    const [tag, stated] = [tagAt(bytes, at), uint32At(bytes, at + 4)];
    // A recorder that could not go back leaves the size open.
    const size = tag === 'data' && (stated === 0 || stated === 0xffffffff) ? bytes.length - at - 8 : stated;
    chunks.set(tag, { body: bytes.subarray(at + 8, at + 8 + size), isWhole: at + 8 + size <= bytes.length });
    at += 8 + roundUp(size, 2);
  }
  return chunks;
}

/** Counts the blocks, since the `fact` chunk of real files gives half their length. */
export function readWav(bytes: Uint8Array): SoundFacts {
  const chunks = chunksOf(bytes);
  const [format, data] = [chunks.get('fmt ')?.body, chunks.get('data')];
  if (!format || !data) throw badSound('It is damaged: it has a WAV header, and no sound after it.');
  const tag = uint16At(format, uint16At(format, 0) === TAG.extensible ? 24 : 0);
  if (!READABLE_TAGS.includes(tag))
    throw badSound(
      `This WAV has the encoding 0x${tag.toString(16)}, which cannot be read. Save it as 16-bit PCM.`,
    );
  const [channels, sampleRate, blockSize] = [uint16At(format, 2), uint32At(format, 4), uint16At(format, 12)];
  const isPacked = tag === TAG.adpcm || tag === TAG.microsoftAdpcm;
  const perBlock = isPacked ? uint16At(format, 18) : 1;
  const fits = isPacked
    ? perBlock * channels <= 2 * blockSize
    : blockSize * 8 === channels * uint16At(format, 14);
  if (!channels || !sampleRate || !blockSize || !perBlock || !fits)
    throw badSound('It is damaged: the numbers of its WAV header do not fit together.');
  return {
    format: 'wav',
    encoding: tag === TAG.pcm ? 'pcm' : tag === TAG.adpcm ? 'adpcm' : 'other',
    channels,
    sampleRate,
    durationMs: ((Math.floor(data.body.length / blockSize) * perBlock) / sampleRate) * 1000,
    damage: data.isWhole ? undefined : 'It is cut short: its header promises more sound than it has.',
  };
}

export const toInt16 = (sample: number): number =>
  Math.max(-32_768, Math.min(32_767, Math.round(sample * 32_768)));

interface Blocks {
  data: Uint8Array;
  blockSize: number;
  /** For IMA ADPCM. Otherwise a block is one 16-bit sample of each channel. */
  samplesPerBlock?: number;
}

export function printWav(
  { channelData, sampleRate }: Samples,
  { data, blockSize, samplesPerBlock }: Blocks,
): Uint8Array {
  const format = [
    uint16(samplesPerBlock ? TAG.adpcm : TAG.pcm),
    uint16(channelData.length),
    uint32(sampleRate),
    uint32(Math.round((sampleRate * blockSize) / (samplesPerBlock ?? 1))),
    uint16(blockSize),
    ...(samplesPerBlock ? [4, 2, samplesPerBlock] : [16]).map(uint16),
  ];
  const fact = samplesPerBlock ? [chunk('fact', uint32(channelData[0]?.length ?? 0))] : [];
  return chunk(
    'RIFF',
    concatUint8Arrays([
      latin1Bytes('WAVE'),
      chunk('fmt ', concatUint8Arrays(format)),
      ...fact,
      chunk('data', data),
    ]),
  );
}

/** As 16-bit PCM, which every browser plays. */
export function writePcmWav(samples: Samples): Uint8Array {
  const blockSize = 2 * samples.channelData.length;
  const data = new Uint8Array(blockSize * (samples.channelData[0]?.length ?? 0));
  const view = viewOf(data);
  samples.channelData.forEach((channel, index) => {
    for (let at = 0; at < channel.length; at++)
      view.setInt16(at * blockSize + 2 * index, toInt16(channel[at] as number), true);
  });
  return printWav(samples, { data, blockSize });
}
