import { vec3 } from 'gl-matrix';
import type { Channel, Model, Track } from '../../animation/model/model.js';
import { sampleChannel } from '../../animation/model/pose.js';
import { rateFor } from '../../animation/tick-rate.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { shortened } from '../../core/wording.js';
import { pngOf } from '../../formats/image/web-image.js';
import { boneLabelOf, castNodeOf, labelOf, SET_NODE } from '../../stage/actors/names.js';
import { describeGaps } from '../../stage/gaps.js';
import { takesAt } from '../../stage/poses.js';
import type { Scenery } from '../../stage/set/scenery.js';
import type { Actor, Stage, Take } from '../../stage/stage.js';
import { tripleOf } from '../../stage/view.js';
import { GltfBuilder, type Motion } from './builder.js';
import { addCamera, frameTimesMs } from './camera.js';
import { inSmallTurns } from './keys.js';
import { type GltfImages, ModelWriter, motionsOf } from './model.js';
import { addSet } from './set.js';

export interface SceneGlb {
  bytes: Uint8Array;
  /** What to do in Blender, in order. */
  steps: string[];
  diagnostics: Diagnostic[];
}

/** A quarter turn about X, from the games' Z up to glTF's Y up. */
const TO_Y_UP = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

function wayBack({ game }: Stage): string {
  const { title, ifpLoading, sceneFormat } = GAMES[game ?? 'SAN_ANDREAS'];
  if (sceneFormat === 'gta4') return `Nothing can be brought back into a scene of ${title}.`;
  const hasActors = ifpLoading === 'package';
  return `To bring the camera ${hasActors ? 'and the actors ' : ''}back, export glTF 2.0 with Include > Cameras ticked, Animation > Mode > Scene, and Animation Pointer ticked. The zoom needs Blender 4.2 or later, both ways.${hasActors ? '' : ` The actors of ${title} cannot be brought back.`}`;
}

function blenderSteps(stage: Stage, fps: number): string[] {
  return [
    `Set Output > Frame Rate to ${fps} before File > Import > glTF 2.0.`,
    `Then set the frame range from 0 to ${Math.round((stage.durationMs * fps) / 1000)}. Select Camera, and press Ctrl+Numpad 0 to look through it.`,
    wayBack(stage),
  ];
}

/** An actor whose takes follow one another, as GTA IV's sections do, is sampled. It has no size while it is away. */
function bakedMotions(stage: Stage, actor: Actor, root: number, nodes: number[], fps: number): Motion[] {
  const edges = actor.takes
    .flatMap(({ startMs, durationMs }) => [startMs, startMs + durationMs])
    .filter((timeMs) => timeMs > 1 && timeMs < stage.durationMs);
  const frames = frameTimesMs(stage.durationMs, fps).filter((timeMs) =>
    edges.every((edge) => Math.abs(edge - timeMs) > 2),
  );
  const moments = [...new Set([...frames, ...edges.flatMap((edge) => [edge - 1, edge])])].sort(
    (a, b) => a - b,
  );
  const takes = moments.map((timeMs) => takesAt(stage, actor, timeMs)[0]);
  const times = Float32Array.from(moments, (timeMs) => timeMs / 1000);
  const baked = (valueOf: (take: Take | undefined, timeMs: number) => Iterable<number>): Channel => ({
    times,
    values: Float32Array.from(moments.flatMap((timeMs, index) => [...valueOf(takes[index], timeMs)])),
  });
  const tracks = actor.model.bones.map((rest, bone): Track => {
    const channelOf = (
      take: Take | undefined,
      part: 'position' | 'rotation' | 'scale',
    ): Channel | undefined => take?.clip?.tracks.find((track) => track.bone === bone)?.[part];
    const [position, rotation, scale] = (['position', 'rotation', 'scale'] as const).map((part) =>
      actor.takes.some((take) => channelOf(take, part))
        ? baked((take, timeMs) => {
            const channel = channelOf(take, part);
            return take && channel
              ? sampleChannel(Float64Array.from(rest[part]), channel, (timeMs - take.startMs) / 1000)
              : rest[part];
          })
        : undefined,
    );
    return { bone, position, rotation, scale };
  });
  return [
    { node: root, path: 'translation', channel: baked((take) => placeOf(stage, actor, take)) },
    { node: root, path: 'scale', channel: baked((take) => (take ? [1, 1, 1] : [0, 0, 0])) },
    ...motionsOf({ tracks }, nodes),
  ];
}

function placeOf({ origin }: Stage, { attachment }: Actor, take: Take | undefined): number[] {
  return take && !attachment
    ? [...vec3.subtract([0, 0, 0], tripleOf(take.origin), tripleOf(origin))]
    : [0, 0, 0];
}

function addActors(gltf: GltfBuilder, stage: Stage, fps: number, mark?: string): Motion[] {
  const writer = new ModelWriter(gltf);
  const cast = gltf.addNode({ name: castNodeOf(stage.name, mark), rotation: TO_Y_UP });
  const images = new Map<Model, GltfImages>();
  const placed = new Map<Actor, { root: number; nodes: number[] }>();
  function place(actor: Actor): { root: number; nodes: number[] } {
    const known = placed.get(actor);
    if (known) return known;
    const { name, model, attachment, takes } = actor;
    const carrier = attachment && stage.actors[attachment.actor];
    const above = carrier && place(carrier);
    const parent = above ? (above.nodes[attachment.bone] ?? above.root) : cast;
    const root = gltf.addNode(
      { name: labelOf(stage, actor), translation: placeOf(stage, actor, takes[0]) },
      parent,
    );
    const own =
      images.get(model) ??
      new Map(
        Array.from(model.textures, ([key, texture]) => [
          key,
          { ...pngOf(texture), width: undefined, wrap: texture.wrap },
        ]),
      );
    images.set(model, own);
    const bones = model.bones.map((bone, index) => ({ ...bone, name: boneLabelOf(bone, index) }));
    placed.set(actor, { root, nodes: writer.add({ ...model, bones }, own, root, name) });
    return place(actor);
  }
  return stage.actors.flatMap((actor) => {
    const { root, nodes } = place(actor);
    const [first] = actor.takes;
    if (first?.startMs !== 0 || first.durationMs < stage.durationMs)
      return bakedMotions(stage, actor, root, nodes, fps);
    const tracks = (first.clip?.tracks ?? []).map((track) => ({
      ...track,
      rotation: track.rotation && inSmallTurns(track.rotation),
    }));
    return motionsOf({ tracks }, nodes);
  });
}

/** The camera and the cast, with one animation. Places are relative to the scene's offset, which is in `extras`. */
export function sceneToGlb(stage: Stage, fps = 30, scenery?: Scenery, mark?: string): SceneGlb {
  const { name, game, durationMs, origin, gaps } = stage;
  if ((durationMs / 1000) * rateFor(fps, 1) > LIMITS.cameraFrames) {
    const message = `At ${fps} frames a second, "${name}" has more than ${LIMITS.cameraFrames.toLocaleString('en')} frames.`;
    throw new InputError('TOO_LARGE', message, { field: ['fps'] });
  }
  const gltf = new GltfBuilder();
  const camera = addCamera(gltf, stage, fps);
  if (camera.length === 0 && stage.actors.every(({ takes }) => takes.length === 0)) {
    const lacking =
      shortened(
        gaps.map((gap) => gap.name),
        5,
      ).join(', ') || 'its files';
    throw new InputError(
      'FILE_MISSING',
      `"${name}" has no camera and no actors to write. Import ${lacking} first.`,
    );
  }
  gltf.addAnimation(name, [...camera, ...addActors(gltf, stage, fps, mark)]);
  if (scenery) addSet(gltf, gltf.addNode({ name: SET_NODE, rotation: TO_Y_UP }), stage, scenery);
  const diagnostics = describeGaps({ gaps: [...gaps, ...(scenery?.gaps ?? [])] }).map(
    (message): Diagnostic => ({
      severity: 'WARNING',
      code: 'GLB_INCOMPLETE',
      message,
    }),
  );
  return {
    bytes: gltf.finish(name, { game, offset: tripleOf(origin), fps }),
    steps: blenderSteps(stage, fps),
    diagnostics,
  };
}
