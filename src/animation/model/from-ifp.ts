import { INT16_STEPS, KEY_LAYOUTS, keyOffset } from '../../formats/ifp/key-layout.js';
import type { IfpAnimation, IfpTrack } from '../../formats/ifp/package.js';
import { normalizeRotations } from './channels.js';
import { heldChannel, type AnimationClip, type Bone, type Channel, type Track } from './model.js';

const NO_ROTATION = heldChannel([0, 0, 0, 1]);

/** How the game joins an IFP's tracks to bones: a skinned model by id, and a rigid one by its frames' names. */
export type Binding = 'ID' | 'NAME';

export const bindingOf = (bones: readonly Bone[]): Binding =>
  bones.some(({ id }) => id !== null) ? 'ID' : 'NAME';

function channelsOf(view: DataView, track: IfpTrack): { rotation: Channel; position?: Channel } {
  const { time, position, int16, conjugate } = KEY_LAYOUTS[track.keyType];
  const read = (field: number, width: number, steps: number): Float32Array => {
    const values = new Float32Array(track.keyCount * width);
    for (let key = 0, index = 0; key < track.keyCount; key++) {
      const at = keyOffset(track, key) + field;
      for (let axis = 0; axis < width; axis++) {
        const value = int16
          ? view.getInt16(at + 2 * axis, true) / steps
          : view.getFloat32(at + 4 * axis, true);
        values[index++] = Number.isFinite(value) ? value : 0;
      }
    }
    return values;
  };

  const times = read(time, 1, INT16_STEPS.time);
  for (let key = 1; key < times.length; key++) times[key] = Math.max(times[key] ?? 0, times[key - 1] ?? 0);
  const rotations = read(0, 4, INT16_STEPS.rotation);
  // Negating w gives the same rotation as negating x, y and z.
  if (conjugate) for (let at = 3; at < rotations.length; at += 4) rotations[at] = -(rotations[at] ?? 0);
  return {
    rotation: { times, values: normalizeRotations(rotations) },
    position: position === undefined ? undefined : { times, values: read(position, 3, INT16_STEPS.position) },
  };
}

/** Finds the track that moves a bone. Where several would, the first counts. */
export function trackFinder(
  animations: readonly IfpAnimation[],
  binding: Binding,
): (bone: Bone) => IfpTrack | undefined {
  const tracks = animations.flatMap((animation) => animation.tracks);
  const named = (name: string): string => (binding === 'ID' ? name.trim() : name).toLowerCase();
  // The game also knows a name for each id. For an animation with no ids, the model's own names stand in for those.
  const byId = binding === 'ID' && tracks.some(({ boneId }) => boneId !== null);
  const usable = tracks.filter(({ boneId, keyCount }) => keyCount > 0 && byId === (boneId !== null));
  const index = new Map(usable.reverse().map((track) => [track.boneId ?? named(track.bone), track]));
  return (bone) => index.get(byId ? (bone.id ?? NaN) : named(bone.name));
}

/**
 * One object's animations as the game plays them on these bones.
 * `animations` come from `readIfp` of the same bytes. Only the tracks that bind are decoded.
 */
export function clipFromIfp(
  bytes: Uint8Array,
  animations: readonly IfpAnimation[],
  bones: readonly Bone[],
  binding: Binding,
): AnimationClip {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const trackOf = trackFinder(animations, binding);
  const tracks = bones.map((bone, index): Track => {
    const source = trackOf(bone);
    // The game gives a bone with no track no rotation at all, rather than the one it has at rest.
    if (!source) return { bone: index, rotation: NO_ROTATION };
    const { rotation, position } = channelsOf(view, source);
    if (position && binding === 'NAME' && index === 0) {
      position.values = position.values.map((value, at) => value + (bone.position[at % 3] ?? 0));
    }
    return { bone: index, rotation, position };
  });
  const seconds = animations.reduce((longest, { durationMs }) => Math.max(longest, durationMs / 1000), 0);
  return { name: animations[0]?.name ?? '', seconds, tracks };
}
