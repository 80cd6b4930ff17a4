import { float32At, uint16At, uint32At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import { HEADER_SIZE, wholeFile } from './header.js';

export type StoriesAnimation = { name: string; durationMs: number; trackCount: number };

const ANIMATION = { name: 4, nameWidth: 24, trackCount: 28, seconds: 32, size: 36 };
const TRACK_SIZE = 12;
const MOST_ANIMATIONS = 2500;
const LONGEST_SECONDS = 86_400;

function animationAt(file: Uint8Array, at: number): StoriesAnimation | null {
  if (at < HEADER_SIZE || at + ANIMATION.size > file.length) return null;
  const name = readName(file, at + ANIMATION.name, ANIMATION.nameWidth);
  const trackCount = uint16At(file, at + ANIMATION.trackCount);
  const seconds = float32At(file, at + ANIMATION.seconds);
  const isPlausible =
    /^[ -~]+$/.test(name) &&
    uint32At(file, at) + trackCount * TRACK_SIZE <= file.length &&
    seconds >= 0 &&
    seconds <= LONGEST_SECONDS;
  return isPlausible ? { name, durationMs: Math.round(seconds * 1000), trackCount } : null;
}

/** The names and lengths in a `.anim`. Its list of pointers has no count, and ends at the first that is of no use. */
export function readAnim(bytes: Uint8Array): StoriesAnimation[] | null {
  const file = wholeFile(bytes, 'mina');
  if (!file) return null;
  const found = new Map<number, StoriesAnimation>();
  while (found.size < MOST_ANIMATIONS) {
    const at = uint32At(file, HEADER_SIZE + 4 * found.size);
    const animation = !found.has(at) && animationAt(file, at);
    if (!animation) break;
    found.set(at, animation);
  }
  return found.size > 0 ? [...found.values()] : null;
}
