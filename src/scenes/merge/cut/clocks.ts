import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { MOMENTS } from '../../records.js';
import type { Span } from '../../timeline.js';
import { type CutLine, type Group, groupsIn, linesIn, valueIn } from './tree.js';

/** Sections that play one after another, and the lines whose times count from their start. */
interface Clock {
  sections: Group[];
  lines: CutLine[];
}

export const lengthOf = (section: Group): number => Number(valueIn(section, GTA4.duration, 'ms') ?? 0);

/** The rows that the edits move with their sections. Draw distances count from the start of the file. */
function clocksOf(file: Group): { ofParts: Clock[]; ofScene: Clock } {
  const timed: unknown[] = [GTA4.text, GTA4.effects, GTA4.variation];
  const ofParts = groupsIn(file, 'part').map((part) => ({
    sections: groupsIn(part, 'section'),
    lines: linesIn(part).filter(({ kind }) => timed.includes(kind)),
  }));
  const lines = linesIn(file).filter(({ kind }) => kind === GTA4.drawDistance);
  return { ofParts, ofScene: { sections: ofParts.flatMap(({ sections }) => sections), lines } };
}

/** Ties each time of a file to the section that plays then. */
export function markMoments(file: Group): void {
  const { ofParts, ofScene } = clocksOf(file);
  for (const { sections, lines } of [...ofParts, ofScene]) {
    let endMs = 0;
    const starts = sections.map((section) => (endMs += lengthOf(section)) - lengthOf(section));
    for (const line of lines) {
      for (const field of MOMENTS) {
        const ms = line.values[field];
        // A time below 0 means "none".
        if (typeof ms !== 'number' || ms < 0) continue;
        const at = starts.findLastIndex((startMs) => Math.floor(startMs + 1e-4) <= ms);
        const section = sections[at];
        if (section) line.moments[field] = { section, offsetMs: ms - (starts[at] ?? 0), ms };
      }
    }
  }
}

/** Where a section plays in the merged file. */
export interface MergedSpan extends Span {
  partStartMs: number;
}

/** Puts each time of a file on the merged clock. One in a stretch that is cut out lands on the cut, as in an edit. */
export function moveMoments(file: Group, spans: Map<Group, MergedSpan>): void {
  const { ofParts, ofScene } = clocksOf(file);
  for (const clock of [...ofParts, ofScene]) {
    let endMs = 0;
    const places = new Map(
      clock.sections.map((section) => {
        const span = spans.get(section);
        const startMs = span ? span.startMs + (clock === ofScene ? span.partStartMs : 0) : endMs;
        endMs = startMs + (span?.durationMs ?? 0);
        return [section, { startMs, endMs, ownMs: lengthOf(section), stays: Boolean(span) }];
      }),
    );
    for (const moment of clock.lines.flatMap(({ moments }) => Object.values(moments))) {
      const place = places.get(moment.section);
      if (!place) continue;
      const pastEndMs = moment.offsetMs - place.ownMs;
      const movedMs = place.startMs + moment.offsetMs;
      const runsOn = place.stays && clock !== ofScene && moment.section === clock.sections.at(-1);
      const ms = runsOn ? movedMs : pastEndMs >= 0 ? place.endMs + pastEndMs : Math.min(movedMs, place.endMs);
      moment.ms = Math.max(0, Math.round(ms));
    }
  }
}
