import { vec3 } from 'gl-matrix';
import { areUint8ArraysEqual } from 'uint8array-extras';
import { onOneSide } from '../../animation/model/channels.js';
import { bindingOf, trackFinder } from '../../animation/model/from-ifp.js';
import type { Bone, Track } from '../../animation/model/model.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { readIfpKeys } from '../../formats/ifp/keys.js';
import { IFP_LIMITS, type IfpAnimation, type IfpKey, type IfpTrack } from '../../formats/ifp/package.js';
import { packedAnimationsOf, packIfp } from '../../formats/ifp/splice.js';
import { type IfpAnimationDraft, type IfpTrackDraft, writeIfp } from '../../formats/ifp/write.js';
import { insertRow } from '../../formats/records/row-patches.js';
import { castOf } from '../../scenes/cast.js';
import { castUpdate } from '../../scenes/edits/cast-update.js';
import { partScope } from '../../scenes/edits/target.js';
import { sameName } from '../../scenes/records.js';
import { unlistedAnimations } from '../../scenes/rules/needs-uncompress.js';
import { fileOf, patchCut, type Scene, withBytes } from '../../scenes/scene.js';
import type { Actor } from '../stage.js';
import { vectorOf } from '../view.js';

/** The game rounds the time of each key to this rate. */
const GAME_RATE = 60;
const ROUNDING_SECONDS = 0.0005;

/** The moments that keys may have: 30 a second from 0 to the end, or 60 where the motion's frames fall between those. */
export function keyTimesFor(seconds: number, frames: Iterable<number> = []): Float32Array {
  const isOn = (rate: number) => (time: number) =>
    time > seconds - 1 / rate || Math.abs(time - Math.round(time * rate) / rate) < ROUNDING_SECONDS;
  const rate = [...frames].every(isOn(GAME_RATE / 2)) ? GAME_RATE / 2 : GAME_RATE;
  const length = Math.max(2, Math.ceil((seconds - ROUNDING_SECONDS) * rate) + 1);
  return Float32Array.from({ length }, (_, key) => Math.min(key / rate, Math.max(seconds, 1 / rate)));
}

/** A name that neither the IFP nor the cast uses: the model's own, or that with a number. */
export function freeAnimationName(scene: Scene, model: string): string {
  const taken = [...(scene.ifp?.animations ?? []), ...castOf(scene).flatMap(({ animations }) => animations)];
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? '' : `_${number}`;
    const name = model.slice(0, IFP_LIMITS.animationName - suffix.length) + suffix;
    if (!taken.some((other) => sameName(other.name, name))) return name;
  }
}

/** Those of the scene's animations that the game gives to this actor. */
export function animationsOf({ ifp }: Scene, { takes }: Actor): IfpAnimation[] {
  return takes.flatMap(({ clip }) => ifp?.animations.find(({ name }) => name === clip?.name) ?? []);
}

function draftOf(bones: readonly Bone[], { bone, rotation, position }: Track): IfpTrackDraft {
  const { name, id, position: rest } = bones[bone] as Bone;
  const turns = onOneSide(rotation?.values ?? new Float32Array());
  // The game adds the place at rest of a rigid model's first frame.
  const added = bone === 0 && bindingOf(bones) === 'NAME' ? rest : [0, 0, 0];
  const keys = Array.from(rotation?.times ?? [], (seconds, key): IfpKey => ({
    timeMs: seconds * 1000,
    rotation: { ...vectorOf(turns.subarray(4 * key)), w: turns[4 * key + 3] ?? 1 },
    position: position ? vectorOf(vec3.subtract([0, 0, 0], position.values.subarray(3 * key), added)) : null,
    scale: null,
  }));
  // A skinned model binds by id, so its names need only fit.
  return {
    bone: id === null ? name : name.slice(0, IFP_LIMITS.animationName) || `bone ${id}`,
    boneId: id,
    keys,
  };
}

/** A track that stays. The game reads a time that goes back as the one before. */
function keptDraft(bytes: Uint8Array, track: IfpTrack): IfpTrackDraft {
  let timeMs = 0;
  const keys = readIfpKeys(bytes, track, 0, track.keyCount).map((key) => ({
    ...key,
    timeMs: (timeMs = Math.max(timeMs, key.timeMs)),
  }));
  return { bone: track.bone, boneId: track.boneId, keys };
}

/** Puts animations into the scene's IFP, in place of those of their names. The others keep their bytes. */
function withAnimations(scene: Scene, drafts: IfpAnimationDraft[]): Scene {
  const own = fileOf(scene, 'ifp');
  const held = own ? packedAnimationsOf(own.bytes, scene.ifp) : [];
  const written = packedAnimationsOf(writeIfp({ format: 'ANPK', name: 'new', animations: drafts }));
  const all = [...held];
  for (const animation of written) {
    const at = all.findIndex(({ name }) => sameName(name, animation.name));
    all[at < 0 ? all.length : at] = animation;
  }
  const isSame = all.every(({ bytes }, at) => held[at] && areUint8ArraysEqual(bytes, held[at].bytes));
  // ANPK is the format of the game's own scenes, and holds the other two without loss.
  const stored = isSame
    ? scene
    : withBytes(scene, 'ifp', packIfp('ANPK', scene.ifp?.name ?? scene.name, all));
  return unlistedAnimations(stored)
    .filter(({ name }) => scene.ifp?.format !== 'ANPK' || drafts.some((draft) => draft.name === name))
    .reduce(
      (listed, { name }) =>
        patchCut(listed, [insertRow(partScope(listed, {}), CLASSIC.uncompress, { animation: name })]),
      stored,
    );
}

/** The name under which an actor's whole animation is stored. One that another actor plays is left to that one. */
function withOwnAnimation(scene: Scene, { index, name: model }: Actor): { scene: Scene; name: string } {
  const cast = castOf(scene);
  const [first, ...more] = cast[index]?.animations ?? [];
  const isShared = cast.some(
    (other) =>
      other.index !== index && other.animations.some(({ name }) => sameName(name, first?.name ?? '')),
  );
  const fits = first && !isShared && first.name.length <= IFP_LIMITS.animationName;
  const name = fits ? first.name : freeAnimationName(scene, model);
  return {
    scene: fits && more.length === 0 ? scene : castUpdate(scene, { index, animations: [name] }),
    name,
  };
}

/** Gives an actor these tracks, one for each bone, in place of all that it played. */
export function replaceMotion(before: Scene, actor: Actor, tracks: readonly Track[]): Scene {
  const { scene, name } = withOwnAnimation(before, actor);
  return withAnimations(scene, [{ name, tracks: tracks.map((track) => draftOf(actor.model.bones, track)) }]);
}

/** Changes some of an actor's tracks. The others keep their keys, also those for bones that its model lacks. */
export function changeMotion(scene: Scene, actor: Actor, tracks: readonly Track[]): Scene {
  const [animations, bytes] = [animationsOf(scene, actor), fileOf(scene, 'ifp')?.bytes];
  if (!bytes || animations.length === 0) return replaceMotion(scene, actor, tracks);
  const { bones } = actor.model;
  const sourceOf = trackFinder(animations, bindingOf(bones));
  // Ids and names do not mix: an animation that has none of the first goes on binding by the second.
  const hasIds = animations.some((animation) => animation.tracks.some(({ boneId }) => boneId !== null));
  const changes = tracks.map((track) => {
    const draft = draftOf(bones, track);
    const source = sourceOf(bones[track.bone] as Bone);
    return {
      bone: track.bone,
      source,
      draft: { ...draft, bone: source?.bone ?? draft.bone, boneId: hasIds ? draft.boneId : null },
    };
  });
  const root = sourceOf(bones[0] as Bone);
  const drafts = animations.flatMap(({ name, tracks: held }, at): IfpAnimationDraft[] => {
    const added = changes.filter(({ source }) => at === 0 && !source);
    if (added.length === 0 && !changes.some(({ source }) => source && held.includes(source))) return [];
    const all = [
      ...held.map((track) => ({
        isRoot: track === root,
        draft: changes.find(({ source }) => source === track)?.draft ?? keptDraft(bytes, track),
      })),
      ...added.map(({ bone, draft }) => ({ isRoot: bone === 0, draft })),
    ];
    // The game places the actor by its first track.
    return [{ name, tracks: all.sort((a, b) => +b.isRoot - +a.isRoot).map(({ draft }) => draft) }];
  });
  return withAnimations(scene, drafts);
}
