import { int32At, roundUp, uint32At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';
import type { IfpAnimation, IfpPackage, IfpTrack } from './package.js';
import type { IfpWalk } from './walk.js';

/** The payload of an ANIM chunk: name[28], u32 key count, two unused words, then what its size tells. */
export const ANIM = { nameWidth: 28, leastSize: 32, boneId: 40, sizeWithBoneId: 44, gta3Size: 48 } as const;

const LEAST_ANIMATION_SIZE = 28;
const LEAST_TRACK_SIZE = 16 + ANIM.leastSize;

/** ANPK = INFO animation*. Like the game, this goes by counts and ignores the sizes of containers. */
export function readAnpk(walk: IfpWalk): Pick<IfpPackage, 'name' | 'animations'> {
  walk.chunk('ANPK');
  const { count, name } = readInfo(walk, LEAST_ANIMATION_SIZE, 'animations');
  return { name, animations: Array.from({ length: count }, () => readAnimation(walk)) };
}

/** INFO = u32 count, name */
function readInfo(walk: IfpWalk, leastItemSize: number, items: string): { count: number; name: string } {
  const { size } = walk.chunk('INFO');
  if (size < 4) throw walk.damaged(walk.offset - 4, `an INFO chunk of ${size} bytes cannot hold a count`);
  const count = walk.headerCount(leastItemSize, items);
  return { count, name: readPaddedName(walk, size - 4) };
}

/** animation = NAME DGAN(INFO CPAN*) */
function readAnimation(walk: IfpWalk): IfpAnimation {
  const { offset } = walk;
  const name = readPaddedName(walk, walk.chunk('NAME').size);
  walk.chunk('DGAN');
  const { count } = readInfo(walk, LEAST_TRACK_SIZE, 'tracks');
  const tracks = Array.from({ length: count }, () => readTrack(walk));
  return walk.animation(name, offset, tracks);
}

/** CPAN = ANIM (KR00 | KRT0 | KRTS)? */
function readTrack(walk: IfpWalk): IfpTrack {
  walk.chunk('CPAN');
  const { size } = walk.chunk('ANIM');
  if (size < ANIM.leastSize) throw walk.damaged(walk.offset - 4, `an ANIM chunk has only ${size} bytes`);
  const start = walk.take(roundUp(size, 4), 'a track header');
  if (size === ANIM.gta3Size) walk.hasGta3Tracks = true;

  const bone = readName(walk.bytes, start, ANIM.nameWidth);
  const keyCount = uint32At(walk.bytes, start + ANIM.nameWidth);
  const boneId = size === ANIM.sizeWithBoneId ? int32At(walk.bytes, start + ANIM.boneId) : null;
  if (keyCount === 0) return { ...walk.track({ bone, boneId, keyCount, keyType: 'KR00' }), kinds: [] };
  return walk.track({ bone, boneId, keyCount, keyType: walk.chunk('KR00', 'KRT0', 'KRTS').tag });
}

function readPaddedName(walk: IfpWalk, size: number): string {
  const start = walk.take(roundUp(size, 4), 'a name');
  // A damaged size must not turn megabytes of keys into a name.
  return readName(walk.bytes, start, Math.min(size, 256));
}
