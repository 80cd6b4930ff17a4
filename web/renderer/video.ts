import {
  AudioBufferSource,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Output,
  QUALITY_HIGH,
  StreamTarget,
  type StreamTargetChunk,
  WebMOutputFormat,
} from 'mediabunny';
import { frameCountOf, FRAMES_A_SECOND, type VideoOrder } from '../../src/render/film.js';

const SAMPLES_A_SECOND = 48_000;
const SAMPLES_A_FRAME = SAMPLES_A_SECOND / FRAMES_A_SECOND;
const CHUNK_BYTES = 2 ** 20;

export interface Recording {
  film: { canvas: OffscreenCanvas; draw(timeMs: number): void };
  /** The file comes in pieces, and a later one may replace a part of an earlier one. */
  write(position: number, bytes: Uint8Array<ArrayBuffer>): unknown;
  onProgress(share: number): unknown;
  signal?: AbortSignal;
}

async function decoded(url: string): Promise<AudioBuffer> {
  try {
    const bytes = await (await fetch(url)).arrayBuffer();
    return await new OfflineAudioContext(2, 1, SAMPLES_A_SECOND).decodeAudioData(bytes);
  } catch {
    throw new Error('The scene’s sound could not be loaded or decoded.');
  }
}

/** In stereo, and silent past the track's end. */
function stretchOf(track: AudioBuffer, start: number, length: number): AudioBuffer {
  const stretch = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLES_A_SECOND });
  for (const channel of [0, 1]) {
    const samples = track.getChannelData(Math.min(channel, track.numberOfChannels - 1));
    stretch.copyToChannel(samples.subarray(start, start + length), channel);
  }
  return stretch;
}

/** Draws and encodes frame by frame, so a slow computer makes the same video as a fast one. No frame is kept. */
export async function record(
  order: VideoOrder,
  { film, write, onProgress, signal }: Recording,
): Promise<void> {
  const { width, height } = film.canvas;
  const codec = await getFirstEncodableVideoCodec(['vp9', 'vp8'], { width, height });
  if (!codec)
    throw new Error(
      isSecureContext
        ? 'This browser cannot encode video. Use Chrome, Edge or Firefox.'
        : 'A browser encodes video only on a page of this computer, or on one with an https address.',
    );
  const track = order.sound === undefined ? undefined : await decoded(order.sound);
  const file = new WritableStream<StreamTargetChunk>({
    write: async ({ position, data }) => void (await write(position, data)),
  });
  const output = new Output({
    format: new WebMOutputFormat(),
    target: new StreamTarget(file, { chunked: true, chunkSize: CHUNK_BYTES }),
  });
  const pictures = new CanvasSource(film.canvas, { codec, bitrate: QUALITY_HIGH });
  const sound = new AudioBufferSource({ codec: 'opus', bitrate: QUALITY_HIGH });
  output.addVideoTrack(pictures, { frameRate: FRAMES_A_SECOND });
  if (track) output.addAudioTrack(sound);

  try {
    await output.start();
    const frames = frameCountOf(order);
    const firstSample = Math.round((order.fromMs * SAMPLES_A_SECOND) / 1000);
    for (let frame = 0; frame < frames; frame++) {
      signal?.throwIfAborted();
      if (track && frame % FRAMES_A_SECOND === 0) {
        const length = Math.min(FRAMES_A_SECOND, frames - frame) * SAMPLES_A_FRAME;
        await sound.add(stretchOf(track, firstSample + frame * SAMPLES_A_FRAME, length));
      }
      // A frame is shown at its first whole millisecond, as the player steps to it.
      film.draw(Math.ceil(order.fromMs + (1000 * frame) / FRAMES_A_SECOND - 1e-6));
      await pictures.add(frame / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
      await onProgress((frame + 1) / frames);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
}
