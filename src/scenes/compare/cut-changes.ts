import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import type { Vec3 } from '../../formats/records/fields.js';
import type { RecordKind } from '../../formats/records/record-kind.js';
import { combine, componentsOf } from '../camera/values.js';
import { allRows, MOMENTS, scopesIn, type PlacedRow } from '../records.js';
import type { Scene } from '../scene.js';
import { subtitlesOf, type Subtitle } from '../subtitles.js';
import { castChanges, renumberer } from './cast-changes.js';
import { pairBy, signed } from './pairing.js';

const DESCRIBED_APART: RecordKind[] = [CLASSIC.text, CLASSIC.model, GTA4.text, GTA4.models];

function subtitleChanges(before: Scene, after: Scene): string[] {
  const key = (subtitle: Subtitle): string => subtitle.key.toUpperCase();
  const time = ({ part, startMs, durationMs }: Subtitle): string => `${part} ${startMs} ${durationMs}`;
  const { pairs, removed, added } = pairBy(
    subtitlesOf(before),
    subtitlesOf(after),
    (subtitle) => `${key(subtitle)} ${time(subtitle)}`,
    key,
    time,
  );
  return [
    ...pairs.flatMap(([was, is]) => [
      ...(key(was) === key(is) ? [] : [`subtitle ${key(was)} now shows ${key(is)}`]),
      ...(was.startMs === is.startMs
        ? []
        : [`subtitle ${key(is)} moved ${signed(is.startMs - was.startMs)} ms`]),
      ...(was.durationMs === is.durationMs
        ? []
        : [`subtitle ${key(is)} lasts ${is.durationMs} ms, was ${was.durationMs} ms`]),
    ]),
    ...removed.map((subtitle) => `subtitle ${key(subtitle)} removed`),
    ...added.map((subtitle) => `subtitle ${key(subtitle)} added at ${Math.round(subtitle.sceneTimeMs)} ms`),
  ];
}

function show(value: unknown): string {
  if (Array.isArray(value)) return value.map(show).join(' ');
  return typeof value === 'object' && value
    ? Object.values(value).map(show).join(' ').trim()
    : `${(value ?? '') as string | number}`;
}

function timeless({ kind, values }: PlacedRow): string {
  const others = Object.entries(values).flatMap(([field, value]) => (MOMENTS.includes(field) ? [] : [value]));
  return `${kind.tag} ${show(others).toLowerCase()}`;
}

/** How far a row has moved in time, if that is all that changed; else 0. */
function timeShift(was: PlacedRow, is: PlacedRow): number {
  const moments = MOMENTS.filter((field) => field in is.values);
  const [first = 0, ...others] = moments.map((field) => Number(is.values[field]) - Number(was.values[field]));
  return timeless(was) === timeless(is) && others.every((shift) => shift === first) ? first : 0;
}

function recordChanges(before: Scene, after: Scene): string[] {
  const rowsOf = (scene: Scene): PlacedRow[] =>
    allRows(scene).filter((row) => !DESCRIBED_APART.includes(row.kind));
  const place = ({ kind, part, section }: PlacedRow): string =>
    after.game === 'GTA4'
      ? `part ${part}${section === null ? '' : ` section ${section}`}: ${kind.noun}`
      : kind.noun;
  const content = (row: PlacedRow): string => `${row.kind.tag} ${show(row.values).toLowerCase()}`;
  const renumber = renumberer(before, after);
  const orphans = rowsOf(before).filter((row) => !renumber(row));
  const { pairs, removed, added } = pairBy(
    rowsOf(before).flatMap((row) => renumber(row) ?? []),
    rowsOf(after),
    (row) => place(row) + content(row),
    content,
    (row) => `${row.part} ${timeless(row)}`,
    (row) => (row.kind === GTA4.flags ? content(row) : place(row)),
  );

  const changed = pairs.flatMap(([was, is]) => {
    const shift = timeShift(was, is);
    if (shift !== 0) return [`${place(is)} moved ${signed(shift)} ms: ${show(is.values)}`];
    return Object.entries(is.values).flatMap(([field, value], _, fields) => {
      const old = was.values[field];
      if (show(old).toLowerCase() === show(value).toLowerCase()) return [];
      const subject = fields.length === 1 ? place(is) : `${place(is)} ${field}`;
      if (field !== 'position')
        return [`${subject} is ${show(value) || 'unset'}, was ${show(old) || 'unset'}`];
      const step = combine([old as Vec3, value as Vec3], (from, to) => to - from);
      return [`${place(is)} moved ${componentsOf(step).map(signed).join(' ')}`];
    });
  });
  return [
    ...changed,
    ...[...orphans, ...removed].map((row) => `${place(row)} removed: ${show(row.values)}`),
    ...added.map((row) => `${place(row)} added: ${show(row.values)}`),
  ];
}

function structureChanges(before: Scene, after: Scene): string[] {
  return (['parts', 'sections'] as const).flatMap((level) => {
    const [was, is] = [before, after].map(
      (scene) => scopesIn(scene).filter(({ section }) => (section === null) === (level === 'parts')).length,
    );
    return was === is ? [] : [`${level}: ${is}, was ${was}`];
  });
}

export function cutChanges(before: Scene, after: Scene): string[] {
  return [structureChanges, castChanges, subtitleChanges, recordChanges].flatMap((describe) =>
    describe(before, after),
  );
}
