import { normalizeRotations, withJumpsAt } from '../animation/model/channels.js';
import type { Channel } from '../animation/model/model.js';
import { LIMITS } from '../core/limits.js';
import { GTA4 } from '../formats/gta4-cut/records.js';
import type { Vec3 } from '../formats/records/fields.js';
import { lastOf } from '../formats/records/scope.js';
import type { ClipOutline, Lens } from '../formats/wad/outline.js';
import { WAD_FPS } from '../formats/wad/read.js';
import { castOf } from '../scenes/cast.js';
import { gta4Parts } from '../scenes/rules/rule.js';
import type { Gta4Scene, Scene } from '../scenes/scene.js';
import { FRAME_MS, partSpans, sceneDurationMs, sectionSpans, type Span, tidy } from '../scenes/timeline.js';
import { atMost } from './gaps.js';
import type { Actor, BakedSection, Gap, Stage, StageSources, Take } from './stage.js';
import { colourOf, marker } from './stand-ins.js';
import { bakedCamera, NO_CAMERA, ZERO } from './view.js';

interface PlayedSection extends Span {
  origin: Vec3;
  /** Undefined where the catalog lacks its `.wad`. */
  clips: Map<string, ClipOutline> | undefined;
  camera: string | undefined;
}

/** Unused subjects are parked out of sight, and leap into place. In metres from one frame to the next. */
const LEAP = 2;

function channelOf(values: Float32Array, frameCount: number, jumps: Iterable<number>): Channel {
  const times = Float32Array.from({ length: frameCount }, (_, frame) => frame / WAD_FPS);
  return withJumpsAt({ times, values }, new Set(jumps));
}

function* leapsIn(path: Float32Array): Iterable<number> {
  const step = (at: number): number => (path[at] ?? 0) - (path[at - 3] ?? 0);
  for (let at = 3; at < path.length; at += 3)
    if (Math.hypot(step(at), step(at + 1), step(at + 2)) > LEAP) yield at / 3;
}

function bake({ startMs, durationMs, origin }: PlayedSection, path: Float32Array, lens: Lens): BakedSection {
  const { rotations, fovs, cuts } = lens;
  const starts = [0, ...cuts.map((frame) => frame * FRAME_MS).filter((ms) => ms < durationMs - FRAME_MS / 2)];
  return {
    startMs,
    durationMs,
    origin,
    shots: starts.map((ms, index) => ({
      startMs: tidy(startMs + ms),
      endMs: tidy(startMs + (starts[index + 1] ?? durationMs)),
    })),
    position: channelOf(path, fovs.length, cuts),
    rotation: channelOf(normalizeRotations(rotations.slice()), fovs.length, cuts),
    verticalFov: channelOf(fovs, fovs.length, cuts),
  };
}

/** For each part. */
function sectionsOf(scene: Gta4Scene, { wadOf }: StageSources, gaps: Gap[]): PlayedSection[][] {
  const parts = partSpans(scene);
  let room: number = LIMITS.stageSections;
  const clipsIn = (name: string): PlayedSection['clips'] => {
    const wad = room-- > 0 ? wadOf?.(name) : undefined;
    if (!wad) gaps.push({ kind: room < 0 ? 'LIMIT' : 'WAD', name: `${name}.wad` });
    return wad && new Map(wad.clips.map((clip) => [clip.name, clip]));
  };
  return (scene.cut?.parts ?? []).map((part, partIndex) => {
    const spans = sectionSpans(part);
    return part.sections.map((section, index) => {
      const name = lastOf(section, GTA4.anim)?.name.toLowerCase();

      return {
        startMs: tidy((parts[partIndex]?.startMs ?? 0) + (spans[index]?.startMs ?? 0)),
        durationMs: spans[index]?.durationMs ?? 0,
        origin: lastOf(section, GTA4.offset)?.position ?? ZERO,
        clips: name === undefined ? undefined : clipsIn(name),
        camera: lastOf(section, GTA4.camera)?.name,
      };
    });
  });
}

/** The `.wad` files that a scene plays, in lower case and with no extension. */
export function wadNamesOf(scene: Scene): string[] {
  const sections = gta4Parts(scene).flatMap((part) => part.sections);
  return [...new Set(sections.flatMap((section) => lastOf(section, GTA4.anim)?.name.toLowerCase() ?? []))];
}

export function gta4Stage(
  scene: Gta4Scene,
  sources: StageSources,
): Pick<Stage, 'origin' | 'camera' | 'actors' | 'gaps'> {
  const gaps: Gap[] = [];
  const parts = sectionsOf(scene, sources, gaps);
  const clipOf = ({ clips }: PlayedSection, name: string): ClipOutline | undefined => {
    const clip = clips?.get(name.toLowerCase());
    if (clips && !clip?.path) gaps.push({ kind: 'CLIP', name });
    return clip;
  };
  const baked = parts.flat().flatMap((section) => {
    const { path, lens } = (section.camera && clipOf(section, section.camera)) || {};
    return path && lens && section.durationMs > 0 ? [bake(section, path, lens)] : [];
  });

  const cast = atMost(LIMITS.stageActors, sources.cast ?? castOf(scene), ({ model }) => model, gaps);
  // Any number of subjects may name one clip.
  const channels = new Map<ClipOutline, Channel>();
  const names = [...new Set(cast.map(({ model }) => model))];
  const actors = cast.flatMap(({ part, index, model: name, animations }): Actor[] => {
    let isPerson = false;
    const takes = animations.flatMap((animation): Take[] => {
      const section = parts[part]?.[animation.section ?? -1];
      const outline = section && clipOf(section, animation.name);
      if (!section || !outline?.path) return [];
      const { path, frameCount, hasMover } = outline;
      isPerson ||= hasMover;
      const position = channels.get(outline) ?? channelOf(path, frameCount, leapsIn(path));
      channels.set(outline, position);
      const tracks = [{ bone: 0, position }];
      const { startMs, durationMs, origin } = section;
      return [
        {
          startMs,
          durationMs,
          origin,
          clip: { name: animation.name, seconds: (frameCount - 1) / WAD_FPS, tracks },
        },
      ];
    });
    const colour = colourOf(names.indexOf(name));
    const model = marker(isPerson, colour);
    return takes.length > 0
      ? [{ part, index, name, look: 'MARKER', colour, model, takes, attachment: null }]
      : [];
  });
  const camera = baked.length > 0 ? bakedCamera(baked, sceneDurationMs(scene) ?? 0) : NO_CAMERA;
  return { origin: parts.flat()[0]?.origin ?? ZERO, camera, actors, gaps };
}
