// Browsers seek in Ogg and MP3 by estimate, and then tell the time that was asked for and not the one that is heard.
// So a track is decoded once, and its samples are what is played and drawn.
import { readSound } from '../../src/formats/sound/read.js';
import { writePcmWav } from '../../src/formats/sound/wav.js';

/** Every browser decodes at these. */
const [LEAST_RATE, MOST_RATE] = [8000, 48_000];

async function decode(url: string): Promise<AudioBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const file = await response.arrayBuffer();
  // At its own rate, since resampling takes longer than decoding.
  const rate = Math.min(Math.max(readSound(new Uint8Array(file)).sampleRate, LEAST_RATE), MOST_RATE);
  return new OfflineAudioContext(1, 1, rate).decodeAudioData(file);
}

let latest: { url: string; decoded: Promise<AudioBuffer> } | undefined;

export function decodedTrack(url: string): Promise<AudioBuffer> {
  if (latest?.url === url) return latest.decoded;
  const own = (latest = { url, decoded: decode(url) });
  own.decoded.catch(() => latest === own && (latest = undefined));
  return own.decoded;
}

/** The address of a copy in which a seek is exact. It lasts until `signal` aborts. */
export async function seekableCopyOf(url: string, signal: AbortSignal): Promise<string> {
  const decoded = await decodedTrack(url);
  // The waveform is drawn first.
  await new Promise((resolve) => setTimeout(resolve));
  signal.throwIfAborted();
  const channelData = Array.from({ length: decoded.numberOfChannels }, (_, at) => decoded.getChannelData(at));
  const wav = writePcmWav({ channelData, sampleRate: decoded.sampleRate }) as Uint8Array<ArrayBuffer>;
  const copy = URL.createObjectURL(new Blob([wav], { type: 'audio/wav' }));
  signal.addEventListener('abort', () => URL.revokeObjectURL(copy));
  return copy;
}
