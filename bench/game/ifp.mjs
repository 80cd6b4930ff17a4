// The writer in src takes an object for each key, which is too slow for the ten million of a game.
import { chunk, uint32 } from '../../dist/formats/binary/bytes.js';
import { nameField } from '../../dist/formats/binary/names.js';
import { anpkInfo, anpkName } from '../../dist/formats/ifp/write.js';
import { times } from './random.mjs';

const KEY_FLOATS = 8;
const KEY_BYTES = 4 * KEY_FLOATS;
const TRACK_HEADER_BYTES = 68;

function track(random, bone, boneId, keyCount, seconds) {
  const keys = new Float32Array(keyCount * KEY_FLOATS);
  for (let index = 0; index < keyCount; index++) {
    const turn = random.next();
    const at = index * KEY_FLOATS;
    keys[at + 2] = Math.sin(turn);
    keys[at + 3] = Math.cos(turn);
    for (let axis = 4; axis < 7; axis++) keys[at + axis] = random.next();
    keys[at + 7] = (seconds * index) / (keyCount - 1);
  }
  const header = Buffer.concat([nameField(bone, 28), ...[keyCount, 0, keyCount - 1, boneId].map(uint32)]);
  return chunk('CPAN', Buffer.concat([chunk('ANIM', header), chunk('KRT0', Buffer.from(keys.buffer))]));
}

/** An ANPK package of about `size` bytes, and never less than two keys a track. */
export function ifpFile(random, name, animations, seconds, size) {
  const trackCount = animations.reduce((sum, { boneCount }) => sum + boneCount, 0);
  const keyCount = Math.max(2, Math.round((size / trackCount - TRACK_HEADER_BYTES) / KEY_BYTES));
  const bodies = animations.flatMap(({ name, boneCount }) => {
    const tracks = times(boneCount, (id) =>
      track(random, id ? ` Bone ${id}` : 'Root', id, keyCount, seconds),
    );
    const info = chunk('INFO', Buffer.concat([uint32(boneCount), uint32(0)]));
    return [anpkName(name), chunk('DGAN', Buffer.concat([info, ...tracks]))];
  });
  return chunk('ANPK', Buffer.concat([anpkInfo(animations.length, name), ...bodies]));
}
