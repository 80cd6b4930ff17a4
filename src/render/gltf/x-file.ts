import { hasSetPerObject } from '../../animation/choose-set.js';
import { clipFromX, modelFromX } from '../../animation/model/from-x.js';
import type { ClipReport, SplitOptions } from '../../animation/split-options.js';
import { planSplit, type SplitPlan } from '../../animation/split-plan.js';
import { refuseOversizeSplit } from '../../animation/split-size.js';
import { cutClip, timed } from '../../animation/split.js';
import { type Rate, rateOf } from '../../animation/tick-rate.js';
import { blocksOf, timelineOf, usualStep } from '../../animation/timeline.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { shortened } from '../../core/wording.js';
import type { XAnimation, XDocument, XSet } from '../../formats/x/document.js';
import type { XGeometry } from '../../formats/x/geometry.js';
import { GltfBuilder } from './builder.js';
import { type GltfImages, ModelWriter, motionsOf } from './model.js';

export interface XGlb {
  bytes: Uint8Array;
  /** One for each animation of the result. */
  clips: ClipReport[];
  diagnostics: Diagnostic[];
}

export interface XGlbSource {
  /** For the scene and its root. */
  name: string;
  document: XDocument & XGeometry;
  /** By the names that `textureNamesOf` gives, and warnings about those that are missing. */
  textures: { images: GltfImages; diagnostics: Diagnostic[] };
}

interface Action {
  name: string;
  animations: XAnimation[];
  rate: Rate;
  report: ClipReport;
  warnings: Diagnostic[];
}

/** Sets that are not cut. Those with no keys are left out. */
function wholeActions(
  sets: readonly Pick<XSet, 'name' | 'animations' | 'ticksPerSecond'>[],
  fps: number | undefined,
  stepTicks?: number,
): Action[] {
  const timelines = sets.map((set) => timelineOf(blocksOf([set])));
  const step = stepTicks ?? usualStep(timelines);
  return sets.flatMap(({ name: given, animations, ticksPerSecond }, index) => {
    const name = given ?? (sets.length > 1 ? `animation${index}` : 'animation');
    const lastTick = timelines[index]?.at(-1);
    if (lastTick === undefined) return [];
    const keyCount = blocksOf([{ animations }]).reduce((sum, { times }) => sum + times.length, 0);
    const keyTimeCount = timelines[index]?.length ?? 0;
    const report = {
      name,
      fromTick: 0,
      toTick: lastTick,
      lastTick,
      keyTimeCount,
      keyCount,
      synthesizedKeys: 0,
    };
    return [{ name, animations, rate: rateOf(ticksPerSecond, fps, step), report, warnings: [] }];
  });
}

/** Lazily, so that the keys of only one clip are held as 64-bit numbers at a time. */
function* cutActions(plan: SplitPlan, fps: number | undefined): Iterable<Action> {
  const rate = rateOf(plan.sources.at(-1)?.ticksPerSecond ?? null, fps, plan.stepTicks);
  for (const clip of plan.clips) {
    const { set, report, warnings } = cutClip(plan, clip);
    yield { ...set, rate, report, warnings };
  }
}

function* actionsOf(plan: SplitPlan, fps: number | undefined): Iterable<Action> {
  yield* cutActions(plan, fps);
  const removed = new Set(plan.removed);
  yield* wholeActions(
    plan.document.sets.filter((set) => !removed.has(set)),
    fps,
    plan.stepTicks,
  );
}

function write(
  { name, document, textures }: XGlbSource,
  actions: Iterable<Action>,
  earlier: readonly Diagnostic[],
): XGlb {
  const gltf = new GltfBuilder();
  const model = modelFromX(document);
  const nodes = new ModelWriter(gltf).add(model, textures.images, gltf.addNode({ name }), name);
  const diagnostics = [
    ...document.diagnostics.filter(({ code }) => code !== 'X_BAD_TERMINATOR'),
    ...earlier,
    ...model.diagnostics,
    ...textures.diagnostics,
  ];
  const clips: ClipReport[] = [];
  let assumed: string | undefined;
  for (const action of actions) {
    gltf.addAnimation(
      action.name,
      motionsOf(clipFromX(action, model.bones, action.rate.ticksPerSecond), nodes),
    );
    clips.push(timed(action.report, action.rate.ticksPerSecond));
    diagnostics.push(...action.warnings);
    assumed ??= action.rate.assumed;
  }
  if (assumed) {
    const lengths = shortened(
      clips.map((clip) => `${clip.name} ${Math.round(clip.durationMs ?? 0) / 1000} s`),
      20,
    );
    const message = `The file does not give its speed, so ${assumed} was assumed. That gives these lengths: ${lengths.join(', ')}.`;
    diagnostics.push({ severity: 'WARNING', code: 'X_RATE_ASSUMED', message });
  }
  return { bytes: gltf.finish(name), clips, diagnostics };
}

/** The model with one animation for each of its sets, or one in all where it has a set for each object. */
export function xToGlb(source: XGlbSource, fps?: number): XGlb {
  const { sets } = source.document;
  const [first] = sets;
  const whole =
    first && hasSetPerObject(sets) ? [{ ...first, animations: sets.flatMap((set) => set.animations) }] : sets;
  return write(source, wholeActions(whole, fps), []);
}

/** The model with one animation for each clip, and for each set that `splitSets` would leave. */
export function splitToGlb(source: XGlbSource, options: SplitOptions): XGlb {
  const plan = planSplit(source.document, options, false);
  refuseOversizeSplit(plan, plan.clips);
  return write(source, actionsOf(plan, options.fps), plan.diagnostics);
}

/** The model with one clip, for each clip. The request is checked by this call, and each file is made when it is asked for. */
export function splitToGlbs(source: XGlbSource, options: SplitOptions): Iterable<XGlb> {
  const plan = planSplit(source.document, options, true);
  for (const clip of plan.clips) refuseOversizeSplit(plan, [clip]);
  return {
    *[Symbol.iterator]() {
      for (const action of cutActions(plan, options.fps)) yield write(source, [action], plan.diagnostics);
    },
  };
}
