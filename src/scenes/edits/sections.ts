import { InputError, locatingErrors } from '../../core/input-error.js';
import { rowsInPart, type Part, type Section } from '../../formats/gta4-cut/document.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { sectionLines, type Gta4Rows } from '../../formats/gta4-cut/write.js';
import type { Vec3 } from '../../formats/records/fields.js';
import type { RecordKind } from '../../formats/records/record-kind.js';
import { appendToBlock } from '../../formats/records/row-patches.js';
import { lastOf, rowsOf, valuesOf } from '../../formats/records/scope.js';
import { insertLines, removeLine, type LinePatch } from '../../formats/text/patch.js';
import type { TextFile } from '../../formats/text/text-file.js';
import { faceNameOf } from '../cast.js';
import { clipIn, clipNumbersIn, clipStemOf } from '../clip-names.js';
import { patchCut, type Scene } from '../scene.js';
import { FRAME_MS, frameBoundaries, partSpans, sectionSpans } from '../timeline.js';
import { framesIn, playedFrames, shiftPartClock, shiftSceneClock, writeTiming } from './part-timing.js';
import { setValue } from './set-value.js';
import { partOf, pick, requireGta4, sectionOf, type InPart, type InSection, type Maybe } from './target.js';

interface SectionNames {
  anim?: Maybe<string>;
  audio?: Maybe<string>;
  camera?: Maybe<string>;
}

export interface NewSection extends SectionNames {
  durationMs: number;
  offset?: Maybe<Vec3>;
}

export interface SectionUpdate extends InSection, SectionNames {
  durationMs?: Maybe<number>;
  orientation?: Maybe<number>;
}

/** The rows of section `index` of a new or growing part. It takes place and sound from `previous`. */
export function newSectionRows(input: NewSection, index: number, stem: string, previous?: Section): Gta4Rows {
  const frames = framesIn(input.durationMs);
  const position = input.offset ??
    (previous && lastOf(previous, GTA4.offset)?.position) ?? { x: 0, y: 0, z: 0 };
  return {
    orient: [{ degrees: 0 }],
    offset: [{ position }],
    duration: [{ ms: frames * FRAME_MS }],
    audio: [{ name: input.audio ?? (previous && lastOf(previous, GTA4.audio)?.name) ?? stem }],
    anim: [{ name: input.anim ?? `${stem}_${index}` }],
    animRange: [{ mode: 'on', from: 0, to: frames }],
    camera: [{ name: input.camera ?? `camera_${index}` }],
  };
}

function continuedCast(previous: Section, index: number): Gta4Rows {
  return {
    models: valuesOf(previous, GTA4.models).map((values) => {
      const face = faceNameOf(values.faceAnimation);
      return {
        ...values,
        animation: clipIn(index, values.animation),
        faceAnimation: face ? clipIn(index, face) : values.faceAnimation,
      };
    }),
    compression: valuesOf(previous, GTA4.compression),
    vehicleDetails: valuesOf(previous, GTA4.vehicleDetails).map((values) => ({
      ...values,
      dirt: values.dirt ?? 0,
    })),
    vehicleRemoval: valuesOf(previous, GTA4.vehicleRemoval),
  };
}

/** Adds a section to the end of a part, with the cast of the one before. */
export function sectionAdd(scene: Scene, input: InPart & NewSection): Scene {
  requireGta4(scene, 'sections');
  const part = partOf(scene, input);
  const partIndex = input.part ?? 0;
  const previous = part.sections.at(-1);
  // A number used twice would play the same clips twice.
  const index = Math.max(part.sections.length - 1, ...clipNumbersIn(part)) + 1;
  const lastAnim = previous && lastOf(previous, GTA4.anim);
  const stem = lastAnim ? clipStemOf(lastAnim.name) : scene.name;
  const lines = sectionLines({
    ...(previous && continuedCast(previous, index)),
    ...newSectionRows(input, index, stem, previous),
  });

  const span = pick(partSpans(scene), partIndex, 'part');
  const frames = framesIn(input.durationMs);
  const grown = patchCut(scene, [insertLines(previous?.end ?? part.end, lines)]);
  const timed = writeTiming(grown, partIndex, frameBoundaries(part)[0] ?? 0, [...playedFrames(part), frames]);
  return shiftSceneClock(timed, span.startMs + span.durationMs, frames * FRAME_MS);
}

function subtitlesRemoved(part: Part, fromMs: number, toMs: number): LinePatch[] {
  return rowsInPart(part, GTA4.text)
    .filter(({ values }) => values.startMs >= Math.floor(fromMs) && values.startMs < Math.floor(toMs))
    .map(({ at }) => removeLine(at));
}

/** Null clears a name. A new length moves the later sections, which push out the subtitles that they cover. */
export function sectionUpdate(scene: Scene, input: SectionUpdate): Scene {
  requireGta4(scene, 'sections');
  const { file } = scene.cut;
  const section = sectionOf(scene, input);
  const changes = [
    ['anim', GTA4.anim],
    ['audio', GTA4.audio],
    ['camera', GTA4.camera],
    ['orientation', GTA4.orient],
  ] as const;
  const named = patchCut(
    scene,
    changes.flatMap(([field, kind]) =>
      locatingErrors({ field: [field] }, () => setValue(file, section, kind, input[field])),
    ),
  );
  if (input.durationMs == null) return named;

  const [partIndex, index] = [input.part ?? 0, input.section ?? 0];
  const part = partOf(scene, input);
  const span = pick(sectionSpans(part), index, 'section');
  const frames = framesIn(input.durationMs);
  const endMs = span.startMs + span.durationMs;
  const growthMs = frames * FRAME_MS - span.durationMs;
  const timed = writeTiming(
    named,
    partIndex,
    frameBoundaries(part)[0] ?? 0,
    playedFrames(part).with(index, frames),
  );
  const covered = subtitlesRemoved(partOf(timed, input), endMs + growthMs, endMs);
  const shifted =
    index === part.sections.length - 1
      ? timed
      : shiftPartClock(patchCut(timed, covered), partIndex, endMs, growthMs);
  return shiftSceneClock(shifted, pick(partSpans(scene), partIndex, 'part').startMs + endMs, growthMs);
}

/** Clothes and props hold for the whole part, whichever section lists them. */
function outfitsMovedUp(file: TextFile, part: Part, section: Section): LinePatch[] {
  return [GTA4.variation, GTA4.props].flatMap((kind: RecordKind) => {
    const lines = rowsOf(section, kind).map(({ at }) => file.lines[at]?.text ?? '');
    return lines.length > 0 ? [appendToBlock(part, kind.tag, lines)] : [];
  });
}

/** The subtitles that start in the section go with it, and whatever is timed after it moves up. */
export function sectionRemove(scene: Scene, input: InSection): Scene {
  requireGta4(scene, 'sections');
  const [partIndex, index] = [input.part ?? 0, input.section ?? 0];
  const part = partOf(scene, input);
  const section = sectionOf(scene, input);
  if (part.sections.length === 1) {
    throw new InputError('LAST_SECTION', "A part's only section cannot be removed. Remove the part instead.");
  }
  const { startMs, durationMs } = pick(sectionSpans(part), index, 'section');
  const endMs = startMs + durationMs;
  const shrunk = patchCut(scene, [
    { at: section.open, remove: section.end - section.open, insert: [] },
    ...subtitlesRemoved(part, startMs, endMs),
    ...outfitsMovedUp(scene.cut.file, part, section),
  ]);

  // The second section becomes the first, which starts on its boundary instead of one frame after.
  const [first = 0, second = first] = frameBoundaries(part);
  const timed = writeTiming(
    shrunk,
    partIndex,
    index === 0 ? second + 1 : first,
    playedFrames(part).toSpliced(index, 1),
  );
  const partStartMs = pick(partSpans(scene), partIndex, 'part').startMs;
  return shiftSceneClock(
    shiftPartClock(timed, partIndex, endMs, -durationMs),
    partStartMs + endMs,
    -durationMs,
  );
}
