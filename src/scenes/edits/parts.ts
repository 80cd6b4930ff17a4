import { InputError, locatingErrors } from '../../core/input-error.js';
import { rowsInPart, type Section } from '../../formats/gta4-cut/document.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { partLines } from '../../formats/gta4-cut/write.js';
import type { Vec3 } from '../../formats/records/fields.js';
import { setRows } from '../../formats/records/row-patches.js';
import { valuesOf } from '../../formats/records/scope.js';
import { insertLines } from '../../formats/text/patch.js';
import { clipStemOf } from '../clip-names.js';
import { rowsOfKind, sameName } from '../records.js';
import { patchCut, type Scene } from '../scene.js';
import { textTablesOf } from '../subtitles.js';
import { partSpans } from '../timeline.js';
import { framesIn, playedFrames, shiftSceneClock, writeTiming } from './part-timing.js';
import { newSectionRows, type NewSection } from './sections.js';
import { setValue } from './set-value.js';
import { partOf, pick, requireGta4, type InPart, type Maybe } from './target.js';

export interface PartUpdate extends InPart {
  firstFrame?: Maybe<number>;
  missionTextName?: Maybe<string>;
  timecycleModifier?: Maybe<string>;
  playerStart?: Maybe<Vec3>;
  maxPeds?: Maybe<number>;
  maxCars?: Maybe<number>;
}

export function newPartLines(input: NewSection, stem: string, previous?: Section): string[] {
  const header = [{ frames: [0, framesIn(input.durationMs)] }];
  return partLines({ header }, [newSectionRows(input, 0, stem, previous)]);
}

/** After a removal, the name of the next part may be that of one that is still there. */
function freeStem(scene: Scene, number: number): string {
  const stem = `${scene.name}p${number}`;
  const isTaken = rowsOfKind(scene, GTA4.anim).some(({ values }) => sameName(clipStemOf(values.name), stem));
  return isTaken ? freeStem(scene, number + 1) : stem;
}

/** Adds a part of one section, with no cast, to the end of the scene. */
export function partAdd(scene: Scene, input: NewSection): Scene {
  requireGta4(scene, 'parts');
  const { parts, file } = scene.cut;
  const lines = newPartLines(input, freeStem(scene, parts.length + 1), parts.at(-1)?.sections.at(-1));
  return patchCut(scene, [insertLines(file.lines.length, lines)]);
}

/** Null clears a value. */
export function partUpdate(scene: Scene, input: PartUpdate): Scene {
  requireGta4(scene, 'parts');
  const part = partOf(scene, input);
  const fields = ['missionTextName', 'timecycleModifier', 'playerStart', 'maxPeds', 'maxCars'] as const;
  const patches = fields.flatMap((field) =>
    locatingErrors({ field: [field] }, () => setValue(scene.cut.file, part, GTA4[field], input[field])),
  );
  const edited = patchCut(scene, patches);
  return input.firstFrame == null
    ? edited
    : writeTiming(edited, input.part ?? 0, input.firstFrame, playedFrames(part));
}

/** What later parts relied on it for, their text table and draw distances, passes to the next part. */
export function partRemove(scene: Scene, input: { part: number }): Scene {
  requireGta4(scene, 'parts');
  const { startMs, durationMs } = pick(partSpans(scene), input.part, 'part');
  if (scene.cut.parts.length === 1) {
    throw new InputError('LAST_PART', "A scene's only part cannot be removed. Delete the scene instead.");
  }
  const shifted = shiftSceneClock(scene, startMs + durationMs, -durationMs);
  const part = partOf(shifted, input);
  const removed = patchCut(shifted, [{ at: part.open, remove: part.end - part.open, insert: [] }]);
  const seenFrom = removed.cut.parts[input.part];
  if (!seenFrom) return removed;

  const table = textTablesOf(scene)[input.part + 1];
  const losesTable = table && textTablesOf(removed)[input.part] !== table;
  const distances = rowsInPart(part, GTA4.drawDistance).map((row) => row.values);
  return patchCut(removed, [
    ...setRows(removed.cut.file, seenFrom, GTA4.drawDistance, [
      ...distances,
      ...valuesOf(seenFrom, GTA4.drawDistance),
    ]),
    ...setValue(removed.cut.file, seenFrom, GTA4.missionTextName, losesTable ? table : undefined),
  ]);
}
