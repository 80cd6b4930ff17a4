// A scene may have been edited since its file went to Blender. Where the file tells its version, those edits are known.
// It is also compared with earlier versions: what it has as one of those had it is no work of the film-maker's.
import type { Bone, Channel, Track } from '../../animation/model/model.js';
import { sampleChannel } from '../../animation/model/pose.js';
import type { BakedTrack } from '../../animation/model/thin.js';
import type { Scene } from '../../scenes/scene.js';
import type { Actor } from '../stage.js';
import { isUntouched, THINNED } from './compare-motion.js';

export interface SceneVersion {
  scene: Scene;
  /** It came from a glTF file, and so is no edit that the next one could spoil. */
  isFromGltf: boolean;
}

const numbersOf = (track?: Track): string =>
  [track?.rotation, track?.position]
    .map((channel) => `${channel?.times.join()} ${channel?.values.join()}`)
    .join();

/** For each bone, whether an edit was the last to change it. `roles` is the actor in each version, newest first. */
export function editedBones(roles: readonly { actor?: Actor; isFromGltf: boolean }[]): boolean[] {
  const trackIn = (at: number, bone: number): string =>
    numbersOf(roles[at]?.actor?.takes[0]?.clip?.tracks[bone]);
  return (roles[0]?.actor?.model.bones ?? []).map((_, bone) => {
    const last = roles.find((_, at) => roles[at + 1]?.actor && trackIn(at, bone) !== trackIn(at + 1, bone));
    return last?.isFromGltf === false;
  });
}

/** For each bone, whether it does in the file what it does in this actor. */
export function sameBones({ model, takes }: Actor, tracks: readonly BakedTrack[]): boolean[] {
  const own = takes[0]?.clip?.tracks ?? [];
  return tracks.map((track) => isUntouched(model.bones[track.bone] as Bone, own[track.bone], track, THINNED));
}

function bakedLike({ times }: Channel, channel: Channel | undefined, rest: number[]): Channel {
  const valueAt = (seconds: number): number[] =>
    channel ? [...sampleChannel(Float64Array.from(rest), channel, seconds)] : rest;
  return { times, values: Float32Array.from([...times].flatMap(valueAt)) };
}

/**
 * The file's tracks, with today's for each bone that is `edited`, or that only the scene has changed. Null where there
 * is no such bone. The file is taken to come from the latest version with which it shares the most bones.
 */
export function withLaterEdits(
  actor: Actor,
  tracks: readonly BakedTrack[],
  earlier: Iterable<Actor>,
  edited: readonly boolean[],
): BakedTrack[] | null {
  const countOf = (same: boolean[]): number => same.filter(Boolean).length;
  const asToday = sameBones(actor, tracks);
  if (asToday.every(Boolean)) return null;
  let asSource = asToday;
  for (const version of earlier) {
    const same = sameBones(version, tracks);
    if (countOf(same) > countOf(asSource)) asSource = same;
    if (same.every(Boolean)) break;
  }
  const stays = asToday.map((isSame, bone) => !isSame && (asSource[bone] || edited[bone]));
  if (!stays.some(Boolean)) return null;
  return tracks.map((track) => {
    const { bone } = track;
    if (!stays[bone]) return track;
    const [rest, own] = [actor.model.bones[bone] as Bone, actor.takes[0]?.clip?.tracks[bone]];
    return {
      bone,
      rotation: bakedLike(track.rotation, own?.rotation, rest.rotation),
      position: bakedLike(track.position, own?.position, rest.position),
    };
  });
}
