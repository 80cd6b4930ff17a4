import { bindingOf, trackFinder } from '../animation/model/from-ifp.js';
import { isPerson, type Bone } from '../animation/model/model.js';
import type { Diagnostic } from '../core/diagnostic.js';
import { GAMES } from '../core/game.js';
import { count, shortened } from '../core/wording.js';
import { CLASSIC } from '../formats/classic-cut/records.js';
import type { IfpAnimation, IfpTrack } from '../formats/ifp/package.js';
import { castOf, type CastMember } from './cast.js';
import { rowsOfKind, sameName } from './records.js';
import type { Scene } from './scene.js';

/** What a scene asks of a model. */
export interface ModelRig {
  bones: readonly Bone[];
  /** Those that it is drawn with, and that none of its dictionaries holds. */
  missingTextures?: readonly string[];
}

interface Fault {
  kind: 'WRONG_KIND' | 'LACKS_BONES' | 'UNTRACKED_BONES' | 'STILL_FACE' | 'MISSING_TEXTURES' | 'LACKS_ANCHOR';
  /** Otherwise the scene plays, with a flaw. */
  breaks: boolean;
  /** The bones or textures concerned. */
  names: string[];
  message: string;
}

export interface Misfit extends Fault {
  /** The game's own scene and model have it too. */
  isOld: boolean;
}

const MOST_NAMES = 8;
const isFace = (id: number | null): boolean =>
  id === 30 || id === 40 || (id !== null && id > 5000 && id <= 5021);
/** They move nothing, and the game's own animations give them no id. */
const isEndMarker = (id: number | null): boolean => id !== null && id > 5021 && id <= 5026;

const listed = (names: string[]): string => shortened(names, MOST_NAMES).join(', ');
const misfitIf = (kind: Fault['kind'], names: string[], breaks: boolean, message: string): Fault[] =>
  names.length > 0 ? [{ kind, breaks, names, message }] : [];

function motionMisfits(animations: IfpAnimation[], { bones }: ModelRig): Fault[] {
  const tracks = animations.flatMap((animation) => animation.tracks).filter(({ keyCount }) => keyCount > 0);
  if (tracks.length === 0) return [];
  const title = `animation "${animations[0]?.name}"`;
  const [isSkinned, hasIds] = [bindingOf(bones) === 'ID', tracks.some(({ boneId }) => boneId !== null)];
  const trackOf = trackFinder(animations, bindingOf(bones));
  const bound = new Set(bones.flatMap((bone) => trackOf(bone) ?? []));
  if (bound.size === 0 && isSkinned !== hasIds) {
    const [own, other] = isSkinned ? ['skinned', 'rigid'] : ['rigid', 'skinned'];
    const message = `The model is ${own}, and the ${title} is made for a ${other} one, so nothing in it will move.`;
    return [{ kind: 'WRONG_KIND', breaks: true, names: [], message }];
  }

  const isFor = ({ bone, boneId }: IfpTrack, { id, name }: Bone): boolean =>
    boneId === null ? sameName(bone.trim(), name.trim()) : boneId === id;
  const unbound = tracks.filter(
    (track) =>
      (!hasIds || track.boneId !== null) &&
      !isEndMarker(track.boneId) &&
      !bones.some((bone) => isFor(track, bone)),
  );
  const namesOf = (some: IfpTrack[]): string[] => [...new Set(some.map(({ bone }) => bone.trim()))];
  const face = namesOf(unbound.filter(({ boneId }) => isFace(boneId)));
  const lacked = namesOf(unbound.filter(({ boneId }) => !isFace(boneId)));
  const untracked = bones
    .filter((bone) => !trackOf(bone) && !isEndMarker(bone.id))
    .map(({ name }) => name.trim());
  const [movesPerson, isOne] = [
    isPerson(tracks.map(({ boneId }) => boneId)),
    isPerson(bones.map(({ id }) => id)),
  ];
  // The first track carries the whole movement.
  const losesRoot = unbound.includes(tracks[0] as IfpTrack);
  return [
    ...misfitIf(
      'LACKS_BONES',
      lacked,
      losesRoot || (movesPerson && !isOne),
      `The ${title} drives ${count(lacked.length, 'bone')} that the model lacks: ${listed(lacked)}.${losesRoot ? ' The first is the one that moves it about.' : ''}`,
    ),
    ...misfitIf(
      'UNTRACKED_BONES',
      untracked,
      isOne && !isPerson(bones.filter(trackOf).map(({ id }) => id)),
      `The ${title} has no track for ${count(untracked.length, 'bone')} of the model: ${listed(untracked)}. The game gives such a bone no rotation, not even the one that it has at rest.`,
    ),
    ...misfitIf(
      'STILL_FACE',
      isOne ? face : [],
      false,
      `The face will not move as the ${title} has it: the model lacks ${count(face.length, 'bone')} of a cutscene face.`,
    ),
  ];
}

/** The bones that `attach` and `peffect` rows name. The game looks them up without checking the result. */
function anchorMisfits(scene: Scene, { subject }: CastMember, { bones }: ModelRig): Fault[] {
  const isSkinned = bindingOf(bones) === 'ID';
  const hasId = (wanted: number): boolean => bones.some(({ id }) => id === wanted);
  const carried = rowsOfKind(scene, CLASSIC.attach)
    .filter(({ values }) => values.parent === subject && !hasId(values.boneId))
    .map(({ values }) => ({ name: String(values.boneId), user: 'An attach row' }));
  const effects = rowsOfKind(scene, CLASSIC.peffect)
    .filter(({ values }) => values.object === subject + 1)
    .filter(({ values: { bone } }) =>
      isSkinned ? !hasId(parseInt(bone, 10) || 0) : !bones.some(({ name }) => sameName(name, bone)),
    )
    .map(({ values }) => ({ name: values.bone, user: `The effect "${values.name}"` }));
  return [...carried, ...effects].map(({ name, user }) => ({
    kind: 'LACKS_ANCHOR',
    breaks: true,
    names: [name],
    message: `${user} names its bone ${name}, which the model lacks.`,
  }));
}

/** What is amiss when this model plays one role of a scene. */
function misfitsOf(scene: Scene, member: CastMember, rig: ModelRig): Fault[] {
  const animations = member.animations.flatMap(
    ({ name }) => scene.ifp?.animations.find((held) => sameName(held.name, name)) ?? [],
  );
  const textures = [...(rig.missingTextures ?? [])];
  return [
    ...motionMisfits(animations, rig),
    ...anchorMisfits(scene, member, rig),
    ...misfitIf(
      'MISSING_TEXTURES',
      textures,
      false,
      `No texture dictionary of the model holds ${listed(textures)}, so those parts will be blank. A new model's .txd must have the name of its .dff.`,
    ),
  ];
}

/**
 * What is amiss in every role of the model `name`. The game plays its own scenes with its own models, so a fault
 * that `original` shares breaks nothing.
 */
export function modelMisfits(
  scene: Scene,
  name: string,
  rig: ModelRig,
  original?: { scene: Scene; rig: ModelRig },
): Misfit[] {
  const misfitsIn = (cast: Scene, own: ModelRig): Fault[] =>
    castOf(cast).flatMap((member) => (member.model === name ? misfitsOf(cast, member, own) : []));
  const old = new Set(original && misfitsIn(original.scene, original.rig).map(({ message }) => message));
  const distinct = new Map(misfitsIn(scene, rig).map((misfit) => [misfit.message, misfit]));
  return [...distinct.values()].map((misfit) => {
    const isOld = old.has(misfit.message);
    return { ...misfit, isOld, breaks: misfit.breaks && !isOld };
  });
}

export function misfitDiagnostic({ name }: Scene, model: string, { breaks, message }: Misfit): Diagnostic {
  return {
    severity: breaks ? 'ERROR' : 'WARNING',
    code: 'MODEL_MISFIT',
    message: `In "${name}", "${model}" ${breaks ? 'will not work' : 'has a flaw'}. ${message}`,
    file: `${model}.dff`,
  };
}

const castingOf = (scene: Scene): string =>
  JSON.stringify([
    castOf(scene).map(({ model, animations }) => [model, animations]),
    [...rowsOfKind(scene, CLASSIC.attach), ...rowsOfKind(scene, CLASSIC.peffect)].map(({ values }) => values),
  ]);

/** What a change to a scene's cast or animations makes amiss with its models. */
export function newMisfits(
  before: Scene,
  after: Scene,
  bonesOf: (model: string) => readonly Bone[] | undefined,
): Diagnostic[] {
  if (GAMES[after.game].ifpLoading !== 'package' || !after.cut) return [];
  if (before.ifp === after.ifp && castingOf(before) === castingOf(after)) return [];
  return [...new Set(castOf(after).map(({ model }) => model))].flatMap((model) => {
    const bones = bonesOf(model);
    const misfits = bones ? modelMisfits(after, model, { bones }, { scene: before, rig: { bones } }) : [];
    return misfits.flatMap((misfit) => (misfit.isOld ? [] : misfitDiagnostic(after, model, misfit)));
  });
}

/** For a model that is tried with none of its scenes, under the name of one of the game's people. */
export function notAPerson(name: string, character: string, bones: readonly Bone[]): Diagnostic[] {
  if (isPerson(bones.map(({ id }) => id))) return [];
  const own = bindingOf(bones) === 'ID' ? "has no person's skeleton" : 'is rigid';
  const message = `The game plays "${name}" as a person, ${character}, and this model ${own}. Every scene that casts it will break.`;
  return [{ severity: 'ERROR', code: 'MODEL_MISFIT', message }];
}
