import { InputError } from '../../core/input-error.js';
import type { Part } from '../../formats/gta4-cut/document.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { setSingle, updateRow } from '../../formats/records/row-patches.js';
import { rowsOf } from '../../formats/records/scope.js';
import { removeLine } from '../../formats/text/patch.js';
import { MOMENTS, rowsOfKind } from '../records.js';
import { patchCut, type Gta4Scene } from '../scene.js';
import { DURATION_TOLERANCE_MS, FRAME_MS, framesLost, sectionDurationMs } from '../timeline.js';
import { partOf, type WithCut } from './target.js';

type Edited = WithCut<Gta4Scene>;

export function framesIn(durationMs: number): number {
  const frames = Math.round(durationMs / FRAME_MS);
  if (frames >= 1) return frames;
  throw new InputError('INVALID_VALUE', 'A section lasts one frame (33.3 ms) or more.', {
    field: ['durationMs'],
  });
}

/** How many frames each section plays. */
export function playedFrames(part: Part): number[] {
  return part.sections.map((section) =>
    Math.max(1, Math.round((sectionDurationMs(section) ?? 0) / FRAME_MS)),
  );
}

/** Makes a part's header, DURATIONs and ANIMRANGEs agree on these section lengths. */
export function writeTiming(scene: Edited, partIndex: number, firstFrame: number, played: number[]): Edited {
  const { file } = scene.cut;
  const part = partOf(scene, { part: partIndex });
  let lastFrame = firstFrame;
  const frames = [firstFrame, ...played.map((count, index) => (lastFrame += count + framesLost(index)))];

  const sectionPatches = part.sections.flatMap((section, index) => {
    const ms = (played[index] ?? 1) * FRAME_MS;
    const isRight = Math.abs((sectionDurationMs(section) ?? 0) - ms) <= DURATION_TOLERANCE_MS;
    return [
      ...(isRight ? [] : setSingle(file, section, GTA4.duration, { ms })),
      ...rowsOf(section, GTA4.animRange)
        .filter((row) => row.values.from !== null)
        .flatMap((row) => updateRow(file, GTA4.animRange, row, { from: firstFrame, to: lastFrame })),
    ];
  });
  return patchCut(scene, [...setSingle(file, part, GTA4.header, { frames }), ...sectionPatches]);
}

/** Moves a time at or after `fromMs`. One in a stretch that is cut out lands on the cut, so order is kept. */
function shifter(fromMs: number, byMs: number): (timeMs: number) => number {
  return (timeMs) => {
    if (timeMs >= Math.floor(fromMs)) return Math.max(0, Math.round(timeMs + byMs));
    return Math.min(timeMs, Math.max(0, Math.round(fromMs + byMs)));
  };
}

/** Keeps a part's timed rows with their pictures when the part grows or shrinks by `byMs` before `fromMs`. */
export function shiftPartClock(scene: Edited, part: number, fromMs: number, byMs: number): Edited {
  const shift = shifter(fromMs, byMs);
  const patches = [GTA4.text, GTA4.effects, GTA4.variation]
    .flatMap((kind) => rowsOfKind<Record<string, unknown>>(scene, kind))
    .filter((row) => row.part === part)
    .flatMap((row) => {
      const times = MOMENTS.flatMap((field) => {
        const time = row.values[field];
        return typeof time === 'number' && time >= 0 ? [[field, shift(time)] as const] : [];
      });
      return updateRow(scene.cut.file, row.kind, row, Object.fromEntries(times));
    });
  return patchCut(scene, patches);
}

/** The same for draw distances, which count from the start of the file. Of those that land on a cut, the last counts. */
export function shiftSceneClock(scene: Edited, fromMs: number, byMs: number): Edited {
  const shift = shifter(fromMs, byMs);
  const rows = rowsOfKind(scene, GTA4.drawDistance);
  const onCut = byMs < 0 ? rows.filter(({ values }) => shift(values.timeMs) === shift(fromMs)) : [];
  const overridden = new Set(onCut.sort((a, b) => a.values.timeMs - b.values.timeMs).slice(0, -1));
  const patches = rows.flatMap((row) =>
    overridden.has(row)
      ? [removeLine(row.at)]
      : updateRow(scene.cut.file, GTA4.drawDistance, row, { timeMs: shift(row.values.timeMs) }),
  );
  return patchCut(scene, patches);
}
