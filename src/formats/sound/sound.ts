import { InputError } from '../../core/input-error.js';

export type SoundFormat = 'ogg' | 'mp3' | 'wav';

/** What a sound file says of itself, without being decoded. */
export interface SoundFacts {
  format: SoundFormat;
  /** A WAV of any other encoding than these two is "other". */
  encoding: 'vorbis' | 'mp3' | 'pcm' | 'adpcm' | 'other';
  channels: number;
  sampleRate: number;
  durationMs: number;
  /** What is wrong with a file that may still play, as a sentence. */
  damage?: string;
}

/** Decoded sound, from -1 to 1. */
export interface Samples {
  channelData: Float32Array[];
  sampleRate: number;
}

export const badSound = (message: string): InputError => new InputError('BAD_SOUND', message);

/** How the games' own tracks are encoded. */
export const GAME_ENCODINGS: Record<SoundFormat, SoundFacts['encoding']> = {
  ogg: 'vorbis',
  mp3: 'mp3',
  wav: 'adpcm',
};
