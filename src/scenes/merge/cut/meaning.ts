import { groupBy } from '../../../core/group-by.js';
import { GTA4 } from '../../../formats/gta4-cut/records.js';
import { clipStemOf } from '../../clip-names.js';
import { valueText } from '../../compare/row-text.js';
import { commentOf } from '../lines.js';
import type { CutLine } from './tree.js';

/** An edit that moves a time with its section rounds it. */
const ROUNDING_MS = 1;

/** What a field says, whatever its spelling, its side's numbering of the cast and its side's clock. */
export function meaningOf({ values, references, moments }: CutLine, field: string): string {
  const member = references[field];
  return member ? `@${member.id}` : valueText(moments[field]?.ms ?? values[field]).toLowerCase();
}

export function meaningOfFields(line: CutLine, fields = Object.keys(line.values)): string {
  return line.kind ? fields.map((field) => meaningOf(line, field)).join('\n') : line.text.trim();
}

export function sameField(x: CutLine, y: CutLine, field: string): boolean {
  const [first, second] = [x.moments[field], y.moments[field]];
  if (!first || !second) return meaningOf(x, field) === meaningOf(y, field);
  const wasMoved = first.ms !== x.values[field] || second.ms !== y.values[field];
  return Math.abs(first.ms - second.ms) <= (wasMoved ? ROUNDING_MS : 0);
}

export function sameMeaning(x: CutLine, y: CutLine): boolean {
  if (!x.kind || x.kind !== y.kind) return x.text.trim() === y.text.trim();
  return Object.keys(x.values).every((field) => sameField(x, y, field));
}

/** The fields that only repeat how long a part's sections are. */
export function isDerived({ kind }: CutLine, field: string): boolean {
  return kind === GTA4.header || (kind === GTA4.animRange && field !== 'mode');
}

/** What a field says in any section: a clip's name without the section's number. */
export function gistOfField(line: CutLine, field: string): string {
  const isClip = line.kind === GTA4.models && /animation/i.test(field);
  return isClip ? clipStemOf(meaningOf(line, field)) : meaningOf(line, field);
}

/** What a line says in any section, without its times. */
export function gistOf(line: CutLine): string {
  if (!line.kind) return line.text.trim();
  if (line.kind === GTA4.header) return `first frame ${(line.values.frames as number[])[0]}`;
  const fields = Object.keys(line.values).filter((field) => !line.moments[field] && !isDerived(line, field));
  return [line.kind.tag, line.member?.id, ...fields.map((field) => gistOfField(line, field))].join('\n');
}

/** Those of `lines` that say what none of `old` does. */
export function newsIn(lines: CutLine[], old: CutLine[]): CutLine[] {
  const known = new Map(groupBy(old, gistOf));
  const isRepeat = (line: CutLine, other: CutLine): boolean =>
    ['', commentOf(other.text)].includes(commentOf(line.text)) &&
    Object.entries(line.moments).every(([field, { offsetMs }]) => {
      const wasMoved = line.values[field] !== other.values[field];
      const apart = Math.abs(offsetMs - (other.moments[field]?.offsetMs ?? Infinity));
      return !wasMoved || apart < ROUNDING_MS;
    });
  return lines.filter(
    (line) => line.text.trim() !== '' && !known.get(gistOf(line))?.some((other) => isRepeat(line, other)),
  );
}

/** As a conflict shows it. */
export function shown(line: CutLine): string {
  return line.kind ? valueText(line.values) : line.text.trim();
}

export function shownWithNoun(line: CutLine): string {
  return `${line.kind?.noun ?? 'line'} ${shown(line)}`;
}
