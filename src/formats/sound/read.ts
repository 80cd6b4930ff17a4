import { LIMITS, refuseOversize } from '../../core/limits.js';
import { latin1Text, tagAt } from '../binary/bytes.js';
import { readMp3 } from './mp3.js';
import { readOgg } from './ogg.js';
import { badSound, type SoundFacts } from './sound.js';
import { readWav } from './wav.js';

/** Goes by the bytes, whatever the file is called. */
export function readSound(bytes: Uint8Array): SoundFacts {
  refuseOversize(bytes.length, LIMITS.soundBytes, 'a sound file');
  const isWav = tagAt(bytes, 0) === 'RIFF' && tagAt(bytes, 8) === 'WAVE';
  const facts = isWav ? readWav(bytes) : tagAt(bytes, 0) === 'OggS' ? readOgg(bytes) : readMp3(bytes);
  // San Andreas divides by a track's whole milliseconds.
  if (facts && facts.durationMs >= 1) return facts;
  if (facts) throw badSound(facts.damage ?? 'It holds no sound.');
  if (bytes.length === 0) throw badSound('The file is empty.');
  if (latin1Text(bytes, 0, 64).includes('git-lfs'))
    throw badSound('It is a Git LFS pointer: the sound itself was not downloaded.');
  throw badSound('It is not a WAV, MP3 or Ogg Vorbis file.');
}
