import type { Diagnostic } from '../core/diagnostic.js';
import type { Zlib } from '../formats/x/mszip.js';
import { quote } from '../formats/x/names.js';
import { readX } from '../formats/x/read.js';
import { type NewSet, XWriter } from '../formats/x/write.js';
import { cutBlock } from './cut-block.js';
import type { ClipReport, SplitOptions, SplitResult } from './split-options.js';
import { type PlannedClip, planSplit, type SplitPlan } from './split-plan.js';
import { refuseOversizeSplit } from './split-size.js';
import { setTickRate } from './tick-rate.js';
import { blocksOf, timelineOf } from './timeline.js';

export type { Clip, ClipReport, SplitOptions, SplitResult } from './split-options.js';

/**
 * Replaces an animation set by named clips, each starting at tick 0. All else in the file keeps its bytes.
 *
 * @example splitSets(bytes, { unit: 'KEY', clips: [{ name: 'walk', from: 65, to: 106 }] }, zlib)
 */
export function splitSets(bytes: Uint8Array, options: SplitOptions, zlib: Zlib): SplitResult {
  const plan = planSplit(readX(bytes, zlib), options, false);
  refuseOversizeSplit(plan, plan.clips);
  return writeClips(plan, plan.clips, zlib);
}

/**
 * One file a clip, with that clip as its only set, for loaders that merge all the sets of a file. The request is
 * checked by this call, and each file is made only when it is asked for.
 */
export function splitIntoFiles(bytes: Uint8Array, options: SplitOptions, zlib: Zlib): Iterable<SplitResult> {
  const plan = planSplit(readX(bytes, zlib), options, true);
  for (const clip of plan.clips) refuseOversizeSplit(plan, [clip]);
  return {
    *[Symbol.iterator]() {
      for (const clip of plan.clips) yield writeClips(plan, [clip], zlib);
    },
  };
}

function writeClips(plan: SplitPlan, clips: readonly PlannedClip[], zlib: Zlib): SplitResult {
  const { document, sources, removed, isolates } = plan;
  const reports: ClipReport[] = [];
  const diagnostics = [...plan.diagnostics];
  // Lazily, so that the keys of only one clip are held as numbers at a time.
  function* cutClips(): Generator<NewSet> {
    for (const clip of clips) {
      const { set, report, warnings } = cutClip(plan, clip);
      reports.push(report);
      diagnostics.push(...warnings);
      yield set;
    }
  }

  const writer = new XWriter(document);
  // Where the source was, the clips come after the same Frames and under the same tick rate as it did.
  const last = sources.reduce((_earlier, later) => later);
  const bytes = writer.write(
    [
      ...removed.map((set) => writer.removeSet(set)),
      ...(isolates ? document.layout.compressedSets.map((span) => ({ span, pieces: [] })) : []),
      writer.addSets(last, cutClips(), { isRemoved: removed.length > 0 }),
    ],
    zlib,
  );
  const rate = plan.ticksPerSecond;
  if (rate === undefined) return { bytes, clips: reports, diagnostics };
  // Apart from the rest, since a rate may be declared inside a set that was just replaced.
  return {
    bytes: setTickRate(bytes, rate, zlib),
    clips: reports.map((report) => timed(report, rate)),
    diagnostics,
  };
}

export function timed(report: ClipReport, ticksPerSecond: number): ClipReport {
  return { ...report, durationMs: (report.lastTick / ticksPerSecond) * 1000 };
}

export function cutClip(
  plan: SplitPlan,
  clip: PlannedClip,
): { set: NewSet; report: ClipReport; warnings: Diagnostic[] } {
  const { name } = clip;
  const clock = clip.clock();
  const { fromTick, toTick } = clock;
  const report = {
    name,
    fromTick,
    toTick,
    lastTick: clock.clipTick(toTick),
    keyTimeCount: 0,
    keyCount: 0,
    synthesizedKeys: 0,
  };
  const approximated = new Set<string | null>();

  const animations = plan.animations.map((animation) => {
    const blocks = animation.blocks.map((source) => {
      const { block, synthesizedKeys, isApproximate } = cutBlock(source, clock);
      report.keyCount += block.times.length;
      report.synthesizedKeys += synthesizedKeys;
      if (isApproximate) approximated.add(animation.bone);
      return block;
    });
    return { ...animation, blocks };
  });
  const set = { name, animations, attachments: plan.sources.flatMap(({ attachments }) => attachments) };
  report.keyTimeCount = timelineOf(blocksOf([set])).length;
  return { set, report, warnings: approximated.size > 0 ? [nearestKeyWarning(name, [...approximated])] : [] };
}

function nearestKeyWarning(clipName: string, [bone = null, ...others]: (string | null)[]): Diagnostic {
  const bones = quote(bone) + (others.length > 0 ? ` and ${others.length} more` : '');
  const fault = `In the clip ${quote(clipName)}, a cut falls between keys of ${bones} that cannot be blended`;
  const message = `${fault} (shear, a zero scale or rotation, or a change of mirroring). The nearer key is used.`;
  return { severity: 'WARNING', code: 'X_NEAREST_KEY', message };
}
