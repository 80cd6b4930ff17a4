import { mat4 } from 'gl-matrix';
import { bindingOf, trackFinder } from '../../animation/model/from-ifp.js';
import type { Model, Track } from '../../animation/model/model.js';
import { type BakedTrack, thinTracks } from '../../animation/model/thin.js';
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { ancestryOf, type GltfFile, type GltfNode } from '../../formats/gltf/file.js';
import { quote } from '../../formats/x/names.js';
import { castAdd } from '../../scenes/edits/cast-add.js';
import { requireCut } from '../../scenes/edits/target.js';
import { fileOf, type Scene } from '../../scenes/scene.js';
import { stageOf } from '../build.js';
import { newMatrix } from '../fit/gltf-motion.js';
import { poseActor } from '../poses.js';
import type { Actor, Stage } from '../stage.js';
import { tripleOf } from '../view.js';
import { GOOD_MOTION, isUntouched, type MotionError, motionErrorOf } from './compare-motion.js';
import { motionErrorInWords } from './describe-fit.js';
import { findActors } from './find-actors.js';
import { jointsOf } from './joints.js';
import { modelNameOf } from './names.js';
import { editedBones, sameBones, type SceneVersion, withLaterEdits } from './outdated.js';
import { framesIn, type Rig, sampleRig } from './sample.js';
import { animationsOf, changeMotion, freeAnimationName, keyTimesFor } from './store-motion.js';

export type ModelLookUp = (name: string) => Model | undefined;

export interface ActorFit {
  /** In the cast. */
  index: number;
  model: string;
  /** One that is ABSENT from the file, or OUTDATED in it, stays as it is. */
  outcome: 'ADDED' | 'CHANGED' | 'UNCHANGED' | 'OUTDATED' | 'ABSENT';
  keyCount: number;
  /** Null unless its animation was written. */
  worstError: MotionError | null;
}

/** Blender's range ends on a whole frame. */
const SAME_LENGTH_SECONDS = 0.1;

const warning = (code: Code, message: string): Diagnostic => ({ severity: 'WARNING', code, message });
const namesOf = (nodes: GltfNode[]): string =>
  shortened(
    nodes.map(({ name }) => quote(name)),
    10,
  ).join(', ');

export function requireOwnActors(scene: Scene): void {
  const { ifpLoading, title } = GAMES[scene.game];
  if (ifpLoading !== 'package') {
    const advice =
      scene.format === 'gta4' ? '' : ' Its camera can come from Blender, with "cutscenes camera import".';
    throw new InputError(
      'WRONG_GAME',
      `Actors can be animated for San Andreas only, and not for ${title}.${advice}`,
    );
  }
  requireCut(scene);
}

/** The file's places are relative to the scene's offset. */
function originOf(stage: Stage, actor: Actor, objects: ReadonlyMap<Actor, GltfNode>): Rig['origin'] {
  const carrier = stage.actors[actor.attachment?.actor ?? -1];
  const object = carrier && objects.get(carrier);
  const joint = object && jointsOf(object, carrier.model)[actor.attachment?.bone ?? -1];
  if (joint) return joint;
  const back = mat4.fromTranslation(
    newMatrix(),
    tripleOf(stage.origin).map((along) => -along),
  );
  return (seconds) =>
    mat4.multiply(newMatrix(), back, poseActor(stage, actor, seconds * 1000)?.origin ?? newMatrix());
}

function sampleActor(
  stage: Stage,
  actor: Actor,
  objects: ReadonlyMap<Actor, GltfNode>,
  frames: Float32Array,
): ReturnType<typeof sampleRig> {
  const [object, { model }] = [objects.get(actor) as GltfNode, actor];
  const origin = originOf(stage, actor, objects);
  return sampleRig({ object, bones: model.bones, joints: jointsOf(object, model), origin }, frames);
}

/** Null where the file has the actor as the scene has it. Otherwise, the tracks that need not be written again. */
function untouchedTracks(scene: Scene, actor: Actor, wanted: BakedTrack[]): Map<number, Track> | null {
  const { bones } = actor.model;
  const old = actor.takes[0]?.clip?.tracks ?? [];
  const same = bones.map((rest, bone) => isUntouched(rest, old[bone], wanted[bone] as BakedTrack));
  if (same.every(Boolean)) return null;
  const sourceOf = trackFinder(animationsOf(scene, actor), bindingOf(bones));
  // The loader needs a track for every bone, and places in the root's.
  const isWhole = ({ bone, position }: Track): boolean =>
    bones[bone] !== undefined && sourceOf(bones[bone]) !== undefined && (bone > 0 || position !== undefined);
  return new Map(
    old.filter((track) => same[track.bone] && isWhole(track)).map((track) => [track.bone, track]),
  );
}

function warningsAbout(actors: ActorFit[], file: GltfFile, seconds: number): Diagnostic[] {
  const loose = actors.flatMap(({ model, worstError: error }) => {
    if (!error || (error.metres <= GOOD_MOTION.metres && error.degrees <= GOOD_MOTION.degrees)) return [];
    const message = `In the game, "${model}" strays from the file by up to ${motionErrorInWords(error)}. The game's keys fall on sixtieths of a second: in Blender, set Output > Frame Rate to 30.`;
    return [warning('ACTOR_FIT_LOOSE', message)];
  });
  const { firstSeconds: first, lastSeconds: last, curves } = file;
  const isShort = curves.length > 0 && (first > SAME_LENGTH_SECONDS || last < seconds - SAME_LENGTH_SECONDS);
  if (!isShort || !actors.some(({ outcome }) => outcome === 'CHANGED' || outcome === 'ADDED')) return loose;
  const message = `The file's keys run from ${first.toFixed(3)} to ${last.toFixed(3)} s, and the scene lasts ${seconds.toFixed(3)} s. Outside that time, every bone that you changed stands still. Blender exports only its frame range: if that is not meant, set the range and export again.`;
  return [...loose, warning('ACTOR_RANGE_SHORT', message)];
}

/**
 * The scene with its actors as a glTF file has them, on the file's own clock. What the file has as one of the
 * `earlier` versions had it stays as it is today, as does what was edited in those `sinceExport`. Such an object is
 * named in `outdated`.
 */
export function fitActors(
  before: Scene,
  file: GltfFile,
  modelOf: ModelLookUp,
  earlier: Iterable<SceneVersion> = [],
  sinceExport: readonly SceneVersion[] = [],
): { after: Scene; actors: ActorFit[]; outdated: string[]; warnings: Diagnostic[] } {
  requireOwnActors(before);
  const old = stageOf(before, { modelOf });
  const found = findActors(file, old, modelOf);
  const all = [...found.known.values(), ...found.added];
  const fixed = all.filter((node) => modelOf(modelNameOf(node))?.bones.length === 0);
  const misplaced = all.filter(
    (node) => !file.canHangFromBones && ancestryOf(node).some(({ inverseBind }) => inverseBind),
  );
  const canMove = (node: GltfNode): boolean => !fixed.includes(node) && !misplaced.includes(node);
  const frames = framesIn(file);
  function* earlierRoles<Role>(
    object: GltfNode,
    roleOf: (actor: Actor, stage: Stage, objects: Map<Actor, GltfNode>) => Role,
  ): Iterable<Role> {
    for (const { scene } of earlier) {
      const stage = stageOf(scene, { modelOf });
      const { known } = findActors(file, stage, modelOf);
      for (const [actor, node] of known) if (node === object) yield roleOf(actor, stage, known);
    }
  }
  const casts = sinceExport.map(({ scene, isFromGltf }) => ({
    isFromGltf,
    known: [...findActors(file, stageOf(scene, { modelOf }), modelOf).known],
  }));
  const editsOf = (object: GltfNode): boolean[] =>
    editedBones(
      casts.map(({ known, isFromGltf }) => ({
        isFromGltf,
        actor: known.find(([, node]) => node === object)?.[0],
      })),
    );
  const hasLeft = (object: GltfNode): boolean =>
    [
      ...earlierRoles(object, (actor, stage, objects) =>
        sameBones(actor, sampleActor(stage, actor, objects, frames).tracks).every(Boolean),
      ),
    ].includes(true);
  const outdated = found.added.filter((node) => canMove(node) && hasLeft(node));
  const added = found.added.filter((node) => canMove(node) && !outdated.includes(node));
  let after = added
    .map(modelNameOf)
    .reduce((scene, model) => castAdd(scene, { model, animation: freeAnimationName(scene, model) }), before);
  const stage = stageOf(after, { modelOf });
  const nodes = [...old.actors.map((actor) => found.known.get(actor)), ...added];
  const objects = new Map(
    stage.actors.flatMap((actor, at) =>
      nodes[at] && canMove(nodes[at]) ? [[actor, nodes[at]] as const] : [],
    ),
  );

  const seconds = stage.durationMs / 1000;
  const keyTimes = keyTimesFor(Math.max(seconds, frames.at(-1) ?? 0), frames.subarray(0, -1));
  const written = new Map<Actor, BakedTrack[]>();
  const scaled: GltfNode[] = [];
  const changed = new Set<Actor>();
  for (const [actor, object] of objects) {
    const { model } = actor;
    const { tracks: sampled, isScaled } = sampleActor(stage, actor, objects, frames);
    if (isScaled) scaled.push(object);
    const isNew = added.includes(object);
    const merged = isNew
      ? null
      : withLaterEdits(
          actor,
          sampled,
          earlierRoles(object, (role) => role),
          editsOf(object),
        );
    if (merged) outdated.push(object);
    const tracks = merged ?? sampled;
    const kept = isNew ? new Map<number, Track>() : untouchedTracks(after, actor, tracks);
    if (!kept) continue;
    if (file.curves.length === 0 && moves(actor))
      throw new InputError(
        'NO_ANIMATION',
        `It holds no animation, so "${actor.name}" would no longer move. When you export from Blender, tick Animation.`,
      );
    const fresh = thinTracks(model.bones, tracks, keyTimes, kept).filter(({ bone }) => !kept.has(bone));
    const next = changeMotion(after, actor, fresh);
    if (fileOf(next, 'ifp') !== fileOf(after, 'ifp')) changed.add(actor);
    written.set(actor, tracks);
    after = next;
  }

  const played = stageOf(after, { modelOf });
  const wanted = { ...played, actors: stage.actors.map((actor) => playing(actor, written.get(actor))) };
  const actors = stage.actors.map((actor, at): ActorFit => {
    const object = objects.get(actor);
    const stays = !object ? 'ABSENT' : outdated.includes(object) ? 'OUTDATED' : 'UNCHANGED';
    const outcome = changed.has(actor) ? 'CHANGED' : stays;
    return {
      index: actor.index,
      model: actor.name,
      outcome: at < old.actors.length ? outcome : 'ADDED',
      keyCount: animationsOf(after, played.actors[at] ?? actor).reduce(
        (sum, { keyCount }) => sum + keyCount,
        0,
      ),
      worstError: changed.has(actor) ? motionErrorOf(played, wanted, at, frames) : null,
    };
  });

  const notes: [code: Code, nodes: GltfNode[], fault: string][] = [
    [
      'OBJECT_LEFT_OUT',
      found.strays,
      'Left out, since neither the game nor the mod has a model of that name',
    ],
    ['OBJECT_LEFT_OUT', fixed, 'Left out, since the model has no frame that an animation can move'],
    [
      'OBJECT_LEFT_OUT',
      misplaced,
      'Left as they were, since a Blender before 3.5 misplaces what hangs from a bone',
    ],
    ['ACTOR_SCALED', scaled, "Scaled in the file, which the game ignores, so they keep their models' size"],
  ];
  const warnings = notes.flatMap(([code, nodes, fault]) =>
    nodes.length > 0 ? [warning(code, `${fault}: ${namesOf(nodes)}.`)] : [],
  );
  return {
    after,
    actors,
    outdated: outdated.map(({ name }) => quote(name)),
    warnings: [...warnings, ...warningsAbout(actors, file, seconds)],
  };
}

/** Whether any track of its has two keys that differ. */
function moves({ takes }: Actor): boolean {
  const channels = takes[0]?.clip?.tracks.flatMap(({ rotation, position }) => [rotation, position]) ?? [];
  return channels.some((channel) =>
    channel?.values.some((value, at, all) => value !== all[at % (all.length / channel.times.length)]),
  );
}

function playing(actor: Actor, tracks: Track[] | undefined): Actor {
  if (!tracks) return actor;
  return {
    ...actor,
    takes: actor.takes.map((take) => ({ ...take, clip: { name: '', seconds: 0, tracks } })),
  };
}
