import { bindingOf, clipFromIfp, trackFinder } from '../../animation/model/from-ifp.js';
import { type AnimationClip, type Bone, type Channel, isPerson } from '../../animation/model/model.js';
import { sampleChannel } from '../../animation/model/pose.js';
import { thinTracks } from '../../animation/model/thin.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { IFP_LIMITS, type IfpAnimation } from '../../formats/ifp/package.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { castOf } from '../../scenes/cast.js';
import { castAdd } from '../../scenes/edits/cast-add.js';
import { castMemberAt } from '../../scenes/edits/cast-member.js';
import { given, type Maybe } from '../../scenes/edits/target.js';
import type { Scene } from '../../scenes/scene.js';
import { stageOf } from '../build.js';
import { DEGREES } from '../fit/frames.js';
import type { Actor } from '../stage.js';
import { ZERO } from '../view.js';
import { GOOD_MOTION } from './compare-motion.js';
import { type ModelLookUp, requireOwnActors } from './fit-actors.js';
import { type Footing, footingOf, rootsMovedTo, standing } from './footing.js';
import { changeMotion, freeAnimationName, keyTimesFor, replaceMotion } from './store-motion.js';

/** An animation of any IFP. Until it starts, its first pose holds. */
export interface ChosenClip {
  bytes: Uint8Array;
  animation: IfpAnimation;
  startMs?: Maybe<number>;
  loops?: Maybe<boolean>;
}

/** What is left out stays as it is. `Footing` says what a position and a heading are. */
export interface Direction {
  position?: Maybe<{ [Axis in keyof Vec3]?: Maybe<number> }>;
  heading?: Maybe<number>;
  clip?: Maybe<ChosenClip>;
  /** Where one coordinate or the heading is set: what the caller saw there. */
  expectedValue?: Maybe<string>;
}

export interface Directed {
  after: Scene;
  warnings: Diagnostic[];
}

const FARTHEST = 10_000;

const invalid = (field: string[], message: string): InputError =>
  new InputError('INVALID_VALUE', message, { field });

function requireFit({ name, model: { bones } }: Actor, animation: IfpAnimation): Diagnostic[] {
  const bound = new Set(bones.flatMap((bone) => trackFinder([animation], bindingOf(bones))(bone) ?? []));
  const fits = isPerson(bones.map(({ id }) => id))
    ? bound.size > 1
    : bound.size > 0 && !isPerson(animation.tracks.map(({ boneId }) => boneId));
  if (!fits)
    throw new InputError(
      'CLIP_MISFIT',
      `"${animation.name}" is made for another kind of model, and cannot move the bones of "${name}".`,
      { field: ['clip', 'animation'] },
    );
  const unbound = animation.tracks.filter((track) => !bound.has(track)).map(({ bone }) => bone.trim());
  const message = `"${name}" has no bone for these tracks of "${animation.name}", which are left out: ${shortened(unbound, 8).join(', ')}.`;
  return unbound.length > 0 ? [{ severity: 'WARNING', code: 'CLIP_TRACKS_LEFT_OUT', message }] : [];
}

/** The clip over the whole scene, with a track for every bone. One that it does not move stays at rest. */
function played(bones: readonly Bone[], chosen: Maybe<ChosenClip>, times: Float32Array): AnimationClip {
  const binding = bindingOf(bones);
  const source = chosen && clipFromIfp(chosen.bytes, [chosen.animation], bones, binding);
  const sourceOf = trackFinder(chosen ? [chosen.animation] : [], binding);
  // The package rounds a length to milliseconds, which would add up over many laps.
  const period = Math.max(0, ...(source?.tracks.map(({ rotation }) => rotation?.times.at(-1) ?? 0) ?? []));
  function baked(channel: Channel | undefined, rest: number[], travels = false): Channel {
    const valueAt = (seconds: number): Float64Array =>
      channel ? sampleChannel(Float64Array.from(rest), channel, seconds) : Float64Array.from(rest);
    // Each lap of a walk starts where the last one ended.
    const [first, last] = [valueAt(0), valueAt(period)];
    const stride = first.map((start, axis) => (travels && axis < 2 ? (last[axis] ?? 0) - start : 0));
    const values = [...times].flatMap((time) => {
      const seconds = Math.max(0, time - (chosen?.startMs ?? 0) / 1000);
      const laps = chosen?.loops && period > 0 ? Math.floor(seconds / period) : 0;
      return [...valueAt(seconds - laps * period).map((value, axis) => value + laps * (stride[axis] ?? 0))];
    });
    return { times, values: Float32Array.from(values) };
  }
  const wanted = standing(bones).map((rest, bone) => {
    const track = sourceOf(rest) && source?.tracks[bone];
    const isRoot = rest.parent < 0;
    // A skinned model keeps the lengths of its own limbs.
    const places = isRoot || binding === 'NAME' ? track?.position : undefined;
    return {
      bone,
      rotation: baked(track?.rotation, rest.rotation),
      position: baked(places, rest.position, isRoot),
    };
  });
  return { name: '', seconds: times.at(-1) ?? 0, tracks: thinTracks(bones, wanted, times) };
}

function refuseOutOfRange({ position, heading, clip }: Direction, durationMs: number): void {
  if (position && !(Math.hypot(position.x ?? 0, position.y ?? 0, position.z ?? 0) < FARTHEST))
    throw invalid(
      ['position'],
      `An actor stands within ${FARTHEST.toLocaleString('en')} m of the scene's offset.`,
    );
  if (!(Math.abs(heading ?? 0) <= 3600)) throw invalid(['heading'], 'A heading is in degrees, such as 90.');
  const startMs = clip?.startMs ?? 0;
  if (startMs < 0 || startMs >= durationMs)
    throw invalid(['clip', 'startMs'], `A clip starts within the scene, which lasts ${durationMs / 1000} s.`);
  if (durationMs * 0.03 >= IFP_LIMITS.keysPerTrack)
    throw new InputError('TOO_LARGE', 'An animation can last 18 minutes at most, and this scene is longer.');
}

function requireSeen(was: Footing, { position, heading, expectedValue }: Direction): void {
  if (expectedValue == null) return;
  const axis = (['x', 'y', 'z'] as const).find((own) => position?.[own] != null);
  const [now, wanted] = axis ? [was.position[axis], position?.[axis]] : [was.heading, heading];
  const isNear = (value: number): boolean =>
    axis
      ? Math.abs(value - now) <= GOOD_MOTION.metres
      : Math.cos((value - now) / DEGREES) >= Math.cos(GOOD_MOTION.degrees / DEGREES);
  if (isNear(Number(expectedValue)) || isNear(wanted ?? now)) return;
  const message = `Someone has changed it to ${Number(now.toFixed(2))} meanwhile.`;
  throw new InputError('EDIT_CONFLICT', message, { field: ['expectedValue'] });
}

function missingModel(name: string): InputError {
  const message = `Neither the game nor the mod has the model "${name}", whose bones are needed. Import ${name}.dff first.`;
  return new InputError('NOT_FOUND', message, { field: ['model'] });
}

/** Moves and turns a cast member with all that it does, or gives it another clip where it stands. */
export function updateActor(
  scene: Scene,
  index: number,
  direction: Direction,
  modelOf: ModelLookUp,
): Directed {
  requireOwnActors(scene);
  const { model: name } = castMemberAt(scene, { index });
  const { actors, durationMs } = stageOf(scene, { modelOf });
  const actor = actors.find((each) => each.index === index);
  if (!actor || (direction.clip && actor.look !== 'MODEL')) throw missingModel(name);
  refuseOutOfRange(direction, durationMs);
  const { model, takes, attachment } = actor;
  if (model.bones.length === 0)
    throw new InputError('CLIP_MISFIT', `"${name}" has no frame that an animation can move.`, {
      field: ['model'],
    });
  const isPlaced = direction.position != null || direction.heading != null;
  if (attachment && isPlaced)
    throw invalid(
      ['position'],
      `"${name}" is attached to another actor, and goes where that one's bone goes.`,
    );

  const old = takes[0]?.clip ?? null;
  const was = footingOf(model, old);
  requireSeen(was, direction);
  const footing = {
    position: { ...was.position, ...given(direction.position ?? {}) },
    heading: direction.heading ?? was.heading,
  };
  if (old && !direction.clip)
    return {
      after: isPlaced ? changeMotion(scene, actor, rootsMovedTo(model, old, footing)) : scene,
      warnings: [],
    };

  const warnings = direction.clip ? requireFit(actor, direction.clip.animation) : [];
  const clip = played(model.bones, direction.clip, keyTimesFor(durationMs / 1000));
  const roots = attachment ? [] : rootsMovedTo(model, clip, footing);
  const tracks = clip.tracks.map((track) => roots.find(({ bone }) => bone === track.bone) ?? track);
  return { after: replaceMotion(scene, actor, tracks), warnings };
}

/** Adds a model to the end of the cast, with an animation of its own. With no clip it stands still. */
export function addActor(scene: Scene, name: string, direction: Direction, modelOf: ModelLookUp): Directed {
  requireOwnActors(scene);
  const model = name
    .trim()
    .toLowerCase()
    .replace(/\.dff$/, '');
  if (!modelOf(model)) throw missingModel(model);
  const cast = castAdd(scene, { model, animation: freeAnimationName(scene, model) });
  const [position, heading] = [{ ...ZERO, ...given(direction.position ?? {}) }, direction.heading ?? 0];
  return updateActor(cast, castOf(scene).length, { ...direction, position, heading }, modelOf);
}
