import { uint32At } from '../binary/bytes.js';
import { KEY_LAYOUTS, NUMBERED_KEY_TYPES } from './key-layout.js';
import type { IfpAnimation, IfpPackage, IfpTrack } from './package.js';
import type { IfpWalk } from './walk.js';

export const NAME_WIDTH = 24;

const LEAST_ANIMATION_SIZE = NAME_WIDTH + 4;
const LEAST_TRACK_SIZE = NAME_WIDTH + 12;

/** package = tag, u32 size, name[24], u32 count, animation*. The game ignores the size, and files get it wrong. */
export function readAnp3(walk: IfpWalk): Pick<IfpPackage, 'name' | 'animations'> {
  const { tag } = walk.chunk('ANP2', 'ANP3');
  const name = walk.name(NAME_WIDTH, 'the package name');
  const count = walk.headerCount(LEAST_ANIMATION_SIZE, 'animations');
  return { name, animations: Array.from({ length: count }, () => readAnimation(walk, tag)) };
}

/** animation = name[24], u32 count, (u32 key bytes, u32 flags: ANP3 only), track* */
function readAnimation(walk: IfpWalk, format: 'ANP2' | 'ANP3'): IfpAnimation {
  const { offset } = walk;
  const name = walk.name(NAME_WIDTH, 'an animation name');
  const count = walk.headerCount(LEAST_TRACK_SIZE, 'tracks');
  const reserved = format === 'ANP3' ? uint32At(walk.bytes, walk.take(8, 'an animation header')) : null;
  const tracks = Array.from({ length: count }, () => readTrack(walk));

  const needed = tracks.reduce((sum, track) => sum + track.keyCount * KEY_LAYOUTS[track.keyType].size, 0);
  if (reserved !== null && reserved < needed) {
    walk.findings.add(
      'WARNING',
      'IFP_KEY_BYTES',
      `The animation "${name}" tells the game to set aside ${reserved} bytes, but its keys take ${needed}.`,
    );
  }
  if (new Set(tracks.map((track) => KEY_LAYOUTS[track.keyType].int16)).size > 1) {
    walk.findings.add(
      'WARNING',
      'IFP_MIXED_KEY_TYPES',
      `The animation "${name}" mixes float and 16-bit keys; the game expects one kind in an animation.`,
    );
  }
  return walk.animation(name, offset, tracks);
}

/** track = name[24], u32 key type, u32 count, i32 bone id, key* */
function readTrack(walk: IfpWalk): IfpTrack {
  const bone = walk.name(NAME_WIDTH, 'a track name');
  const typeNumber = walk.uint32('a key type');
  const keyType = NUMBERED_KEY_TYPES[typeNumber - 1];
  if (!keyType) throw walk.damaged(walk.offset - 4, `the key type is ${typeNumber}, not 1 to 4`);
  const keyCount = walk.uint32('the number of keys');
  return walk.track({ bone, keyType, keyCount, boneId: walk.int32('a bone id') });
}
