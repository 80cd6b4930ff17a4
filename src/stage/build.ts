import type { AnimationClip, Model } from '../animation/model/model.js';
import { poseBones, posedVertices } from '../animation/model/pose.js';
import { sceneLength } from '../scenes/length.js';
import type { Scene } from '../scenes/scene.js';
import { subtitlesOf } from '../scenes/subtitles.js';
import { classicStage, missingTextures } from './classic.js';
import { gta4Stage } from './gta4.js';
import type { Actor, Gap, Stage, StageSources, Take } from './stage.js';
import { colourOf } from './stand-ins.js';
import { NO_CAMERA, ZERO } from './view.js';

const distinct = (gaps: Gap[]): Gap[] => [
  ...new Map(gaps.map((gap) => [`${gap.kind} ${gap.name}`, gap])).values(),
];

export function stageOf(scene: Scene, sources: StageSources = {}): Stage {
  const { gaps, ...parts } =
    scene.format === 'gta4' ? gta4Stage(scene, sources) : classicStage(scene, sources);
  const durationMs =
    sceneLength(scene)?.ms ??
    subtitlesOf(scene).reduce((end, line) => Math.max(end, line.sceneTimeMs + line.durationMs), 0);
  const { setting, gaps: faults = [] } = sources;
  return {
    name: scene.name,
    game: scene.game,
    durationMs,
    ...parts,
    setting,
    gaps: distinct([...faults, ...gaps]),
  };
}

/** At the start, and never above `ceiling`. */
export function lowestPointOf({ bones, meshes }: Model, clip: AnimationClip | null, ceiling = 0): number {
  const pose = poseBones(bones, clip, 0);
  let lowest = ceiling;
  for (const mesh of meshes)
    posedVertices(mesh, pose).forEach((value, at) => at % 3 === 2 && (lowest = Math.min(lowest, value)));
  return lowest;
}

/** One model on the ground with no camera, playing its clips one after another. Like any stage, it has Z up. */
export function stageOfModel(name: string, model: Model, clips: readonly AnimationClip[] = []): Stage {
  const origin = { ...ZERO, z: -lowestPointOf(model, clips[0] ?? null) };
  let durationMs = 0;
  const takes = clips.map((clip): Take => {
    const take = { startMs: durationMs, durationMs: clip.seconds * 1000, clip, origin };
    durationMs += take.durationMs;
    return take;
  });
  if (durationMs === 0) takes.push({ startMs: 0, durationMs: Infinity, clip: clips[0] ?? null, origin });
  const actor: Actor = {
    part: 0,
    index: 0,
    name,
    look: 'MODEL',
    colour: colourOf(0),
    model,
    takes,
    attachment: null,
  };
  return {
    name,
    game: null,
    durationMs,
    origin: ZERO,
    camera: NO_CAMERA,
    actors: [actor],
    gaps: distinct(missingTextures(model)),
  };
}
