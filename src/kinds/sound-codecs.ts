// Decoding and encoding sound. The codecs are WebAssembly, and are loaded only when they are needed.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import decodeWav from '@audio/decode-wav';
import { concatUint8Arrays } from 'uint8array-extras';
import resampler from 'wave-resampler';
import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
import { writeAdpcmWav } from '../formats/sound/adpcm.js';
import { readSound } from '../formats/sound/read.js';
import {
  badSound,
  GAME_ENCODINGS,
  type Samples,
  type SoundFacts,
  type SoundFormat,
} from '../formats/sound/sound.js';
import { writePcmWav } from '../formats/sound/wav.js';

const ORDINARY_RATES = [8000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000];
const USUAL_RATE = 44_100;
/** Below this, a few bytes would become minutes of sound. */
const LEAST_RATE = 2000;
const MOST_RATE = 192_000;
/** An MP3 is known by three frames in a row. */
const LEAST_MP3_SAMPLES = 3 * 1152;
const UNDECODABLE = 'It is damaged: its sound cannot be decoded.';

function samplesOfWav(bytes: Uint8Array): Samples {
  try {
    return decodeWav(bytes);
  } catch (error) {
    throw badSound(`This WAV cannot be decoded. Save it as 16-bit PCM. (${(error as Error).message})`);
  }
}

export async function decodeSound(bytes: Uint8Array, { format, channels }: SoundFacts): Promise<Samples> {
  if (format === 'wav') return samplesOfWav(bytes);
  const decoder =
    format === 'mp3'
      ? new (await import('mpg123-decoder')).MPEGDecoder()
      : new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder();
  await decoder.ready;
  try {
    const { channelData, sampleRate, samplesDecoded, errors } = await ('decodeFile' in decoder
      ? decoder.decodeFile(bytes)
      : decoder.decode(bytes));
    if (samplesDecoded === 0 || (format === 'ogg' && errors.length > 0)) throw badSound(UNDECODABLE);
    return { channelData: channelData.slice(0, channels), sampleRate };
  } catch {
    // The decoders trust their input, and fail in any way on what breaks the format.
    throw badSound(UNDECODABLE);
  } finally {
    decoder.free();
  }
}

/** In stereo, as all the games' own tracks are, and at a rate that every encoding has. */
function inGameForm({ channelData, sampleRate }: Samples, format: SoundFormat): Samples {
  // An MP3 starts with 1,105 samples of silence, which at a low rate would put the voice several frames late.
  const isFit = ORDINARY_RATES.includes(sampleRate) && (format !== 'mp3' || sampleRate >= USUAL_RATE);
  const rate = isFit ? sampleRate : USUAL_RATE;

  const [left = new Float32Array(), right = left] = channelData.map((channel) =>
    rate === sampleRate ? channel : Float32Array.from(resampler.resample(channel, sampleRate, rate)),
  );
  const padded = (channel: Float32Array): Float32Array =>
    format === 'mp3' && channel.length < LEAST_MP3_SAMPLES
      ? Float32Array.from({ length: LEAST_MP3_SAMPLES }, (_, at) => channel[at] ?? 0)
      : channel;
  return { channelData: [left, right].map(padded), sampleRate: rate };
}

export async function encodeSound(
  samples: Samples,
  format: SoundFormat,
  vorbisQuality = 5,
): Promise<Uint8Array> {
  if (format === 'wav') return writeAdpcmWav(samples);
  const { createMp3Encoder, createOggEncoder } = await import('wasm-media-encoders');
  const { channelData, sampleRate } = samples;
  const form = { channels: channelData.length as 1 | 2, sampleRate };
  const [mp3, ogg] = format === 'mp3' ? [await createMp3Encoder()] : [undefined, await createOggEncoder()];
  // With a constant rate and serial number, the same sound always gives the same file, of a length that old players see.
  mp3?.configure({ ...form, bitrate: 160 });
  ogg?.configure({ ...form, vbrQuality: vorbisQuality, oggSerialNo: 1 });
  const encoder = mp3 ?? ogg;
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < (channelData[0]?.length ?? 0); at += sampleRate) {
    // The encoder writes its next piece over this one.
    pieces.push(encoder.encode(channelData.map((channel) => channel.subarray(at, at + sampleRate))).slice());
    await letOthersRun();
  }
  return concatUint8Arrays([...pieces, encoder.finalize()]);
}

/**
 * Checks a user's sound, and gives it in the encoding that a game needs. One that is so already keeps its bytes, as
 * does any where no `format` is wanted.
 */
export async function convertSound(bytes: Uint8Array, format?: SoundFormat): Promise<Uint8Array> {
  const facts = readSound(bytes);
  if (facts.damage) throw badSound(`${facts.damage} Open it in a sound editor, and save it again.`);
  if (facts.channels > 2) throw badSound(`It has ${facts.channels} channels. Mix it down to one or two.`);
  if (facts.sampleRate > MOST_RATE || facts.durationMs > LIMITS.soundMinutes * 60_000)
    throw new InputError(
      'TOO_LARGE',
      `The limit for a track is ${LIMITS.soundMinutes} minutes, at up to ${MOST_RATE / 1000} kHz.`,
    );
  if (facts.sampleRate < LEAST_RATE)
    throw badSound(`It is damaged: its header gives a rate of only ${facts.sampleRate} Hz.`);
  const samples = await decodeSound(bytes, facts);
  const fits =
    !format || (facts.encoding === GAME_ENCODINGS[format] && ORDINARY_RATES.includes(facts.sampleRate));
  return fits ? bytes : encodeSound(inGameForm(samples, format), format);
}

/** No browser plays ADPCM. */
export function playableSound(bytes: Uint8Array, { format, encoding }: SoundFacts): Uint8Array {
  return format === 'wav' && encoding !== 'pcm' ? writePcmWav(samplesOfWav(bytes)) : bytes;
}
