import { bindingOf, clipFromIfp } from '../animation/model/from-ifp.js';
import { isPerson, type Model } from '../animation/model/model.js';
import { LIMITS } from '../core/limits.js';
import { CLASSIC } from '../formats/classic-cut/records.js';
import type { IfpAnimation } from '../formats/ifp/package.js';
import type { Vec3 } from '../formats/records/fields.js';
import { lastOf, valuesOf } from '../formats/records/scope.js';
import { type CastMember, castOf } from '../scenes/cast.js';
import { type ClassicScene, fileOf } from '../scenes/scene.js';
import { atMost } from './gaps.js';
import { effectsOf } from './set/effects.js';
import { withHeadsOn } from './set/heads.js';
import type { Actor, Gap, Stage, StageSources, Take } from './stage.js';
import { boxFor, colourOf, figure } from './stand-ins.js';
import { keyedCamera, NO_CAMERA, plus, ZERO } from './view.js';

/** The game lifts its actors, but not its camera, by one unit. */
export const LIFT: Vec3 = { x: 0, y: 0, z: 1 };

function lookOf(
  model: Model | undefined,
  animations: IfpAnimation[],
  colour: string,
): Pick<Actor, 'look' | 'model'> {
  if (model) return { look: 'MODEL', model };
  const tracks = animations.flatMap((animation) => animation.tracks);
  if (isPerson(tracks.map(({ boneId }) => boneId))) return { look: 'FIGURE', model: figure(colour) };
  return { look: 'BOX', model: boxFor(tracks, colour) };
}

/** An object's animations all play at once. Each take is that whole, with its own animation having the first say. */
function takesOf(
  ifp: Uint8Array | undefined,
  animations: IfpAnimation[],
  model: Model,
  origin: Vec3,
): Take[] {
  const always = { startMs: 0, durationMs: Infinity, origin };
  if (!ifp || animations.length === 0) return [{ ...always, clip: null }];
  return animations.map((first) => ({
    ...always,
    clip: clipFromIfp(ifp, [...new Set([first, ...animations])], model.bones, bindingOf(model.bones)),
  }));
}

/** The game gives an animation only to the first object that names it. */
function animationDealer(scene: ClassicScene, gaps: Gap[]): (member: CastMember) => IfpAnimation[] {
  const held = new Map(scene.ifp?.animations.toReversed().map((each) => [each.name.toLowerCase(), each]));
  const dealt = new Set<IfpAnimation>();
  return ({ animations }) =>
    atMost(LIMITS.actorAnimations, animations, ({ name }) => name, gaps).flatMap(({ name }) => {
      const animation = held.get(name.toLowerCase());
      if (!animation && scene.ifp) gaps.push({ kind: 'ANIMATION', name });
      if (!animation || dealt.has(animation)) return [];
      dealt.add(animation);
      return [animation];
    });
}

function attach(scene: ClassicScene, actors: Actor[]): void {
  const carries = (actor: Actor | undefined, child: Actor): boolean =>
    actor === child || (!!actor?.attachment && carries(actors[actor.attachment.actor], child));
  for (const row of scene.cut ? valuesOf(scene.cut, CLASSIC.attach) : []) {
    const [parent, child] = [row.parent, row.child].map((subject) =>
      actors.find(({ index }) => index === subject),
    );
    if (!parent || !child || carries(parent, child)) continue;
    const bone = parent.model.bones.findIndex(({ id }) => id === row.boneId);
    // A stand-in lacks the fingers and the face. Its root at least goes where they go.
    child.attachment = { actor: actors.indexOf(parent), bone: Math.max(0, bone) };
  }
}

export function missingTextures({ meshes, textures }: Model): Gap[] {
  const wanted = meshes.flatMap(({ surfaces }) => surfaces.flatMap(({ material }) => material.texture ?? []));
  return wanted.filter((name) => !textures.has(name)).map((name) => ({ kind: 'TEXTURE', name }));
}

export function classicStage(
  scene: ClassicScene,
  { modelOf, offset = ZERO, cast = castOf(scene), effects }: StageSources,
): Pick<Stage, 'origin' | 'camera' | 'actors' | 'gaps' | 'effects'> {
  const origin = (scene.cut && lastOf(scene.cut, CLASSIC.info)?.position) ?? offset;
  const camera = scene.camera ? keyedCamera(scene.camera.keys, scene.camera.dialect, origin) : NO_CAMERA;

  const gaps: Gap[] = [];
  if (camera === NO_CAMERA) gaps.push({ kind: 'CAMERA', name: `${scene.name}.dat` });
  if (!scene.ifp && cast.length > 0) gaps.push({ kind: 'ANIMATION', name: `${scene.name}.ifp` });

  const deal = animationDealer(scene, gaps);
  const members = atMost(LIMITS.stageActors, cast, ({ model }) => model, gaps).flatMap((member): Actor[] => {
    const { index, model: name } = member;
    const [own, animations, colour] = [modelOf?.(name), deal(member), colourOf(index)];
    gaps.push(...(own ? missingTextures(own) : [{ kind: 'MODEL' as const, name }]));
    if (!own && animations.length === 0) return [];
    const { look, model } = lookOf(own, animations, colour);
    const takes = takesOf(fileOf(scene, 'ifp')?.bytes, animations, model, plus(origin, LIFT));
    return [{ part: 0, index, name, look, colour, model, takes, attachment: null }];
  });
  const actors = withHeadsOn(members, cast);
  attach(scene, actors);
  return {
    origin,
    camera,
    actors,
    gaps,
    effects: effects && effectsOf(scene, cast.length, actors, effects, gaps),
  };
}
