import { groupBy } from '../core/group-by.js';
import { count } from '../core/wording.js';
import type { Vec3 } from '../formats/records/fields.js';
import type { Values } from '../formats/records/record-kind.js';
import { combine, componentsOf } from '../scenes/camera/values.js';
import { clips } from '../scenes/compare/cast-changes.js';
import type { Difference, DifferenceOf, RowValue } from '../scenes/compare/difference.js';
import { sameValue, timelessText, valueText } from '../scenes/compare/row-text.js';
import { MOMENTS, sameName } from '../scenes/records.js';
import { describeValueEdit } from './value-edits.js';

function signed(amount: number): string {
  const rounded = Number(amount.toFixed(3));
  return rounded > 0 ? `+${rounded}` : String(rounded);
}

function castWords({ before, after }: DifferenceOf<'cast'>): string {
  if (before === null) return `cast: ${after.model} added`;
  if (after === null) return `cast: ${before.model} removed`;
  return before.model === after.model
    ? `cast: ${after.model} plays ${clips(after)}, was ${clips(before)}`
    : `cast: ${before.model} replaced by ${after.model}`;
}

function subtitleWords({ before, after }: DifferenceOf<'subtitle'>): string[] {
  if (before === null) return [`subtitle ${after.key} added at ${Math.round(after.sceneTimeMs)} ms`];
  if (after === null) return [`subtitle ${before.key} removed`];
  const { key, startMs, durationMs } = after;
  return [
    ...(before.key === key ? [] : [`subtitle ${before.key} now shows ${key}`]),
    ...(before.startMs === startMs ? [] : [`subtitle ${key} moved ${signed(startMs - before.startMs)} ms`]),
    ...(before.durationMs === durationMs
      ? []
      : [`subtitle ${key} lasts ${durationMs} ms, was ${before.durationMs} ms`]),
  ];
}

/** How far a row has moved in time, if that is all that changed; else 0. */
function timeShift(was: Values, is: Values): number {
  const moments = MOMENTS.filter((field) => field in is);
  const [first = 0, ...others] = moments.map((field) => Number(is[field]) - Number(was[field]));
  return timelessText(was) === timelessText(is) && others.every((shift) => shift === first) ? first : 0;
}

function rowWords({ noun, before, after }: DifferenceOf<'row'>, first: number): string[] {
  const place = ({ part, section }: RowValue): string =>
    part === null
      ? noun
      : `part ${part + first}${section === null ? '' : ` section ${section + first}`}: ${noun}`;
  if (before === null) return [`${place(after)} added: ${valueText(after.values)}`];
  if (after === null) return [`${place(before)} removed: ${valueText(before.values)}`];

  const shift = timeShift(before.values, after.values);
  if (shift !== 0) return [`${place(after)} moved ${signed(shift)} ms: ${valueText(after.values)}`];
  return Object.entries(after.values).flatMap(([field, value], _, fields) => {
    const old = before.values[field];
    if (sameValue(old, value)) return [];
    const subject = fields.length === 1 ? place(after) : `${place(after)} ${field}`;
    if (field !== 'position')
      return [`${subject} is ${valueText(value) || 'unset'}, was ${valueText(old) || 'unset'}`];
    const step = combine([old as Vec3, value as Vec3], (from, to) => to - from);
    return [`${place(after)} moved ${componentsOf(step).map(signed).join(' ')}`];
  });
}

function cameraWords(track: string, keys: readonly DifferenceOf<'cameraKey'>[]): string[] {
  const pairs = keys.flatMap(({ before, after }) => (before && after ? [{ before, after }] : []));
  const counts = {
    retimed: pairs.filter(({ before, after }) => before.seconds !== after.seconds).length,
    changed: pairs.filter(
      ({ before, after }) => !sameValue({ ...before, seconds: 0 }, { ...after, seconds: 0 }),
    ).length,
    removed: keys.filter(({ after }) => after === null).length,
    added: keys.filter(({ before }) => before === null).length,
  };
  return Object.entries(counts).flatMap(([verb, amount]) =>
    amount > 0 ? [`camera: ${count(amount, `${track} key`)} ${verb}`] : [],
  );
}

function animationWords({ before, after }: DifferenceOf<'animation'>): string {
  if (before === null) return `animation ${after.name} added`;
  if (after === null) return `animation ${before.name} removed`;
  if (!sameName(before.name, after.name)) return `animation ${before.name} renamed to ${after.name}`;
  if (before.durationMs === after.durationMs && before.keyCount === after.keyCount)
    return `animation ${after.name} changed`;
  return before.durationMs === after.durationMs
    ? `animation ${after.name}: ${signed(after.keyCount - before.keyCount)} keys`
    : `animation ${after.name}: length ${signed(after.durationMs - before.durationMs)} ms`;
}

function textWords({ key, table, before, after }: DifferenceOf<'text'>): string {
  const subject = `${key} in ${table}`;
  if (after === null) return `${subject} removed`;
  return before === null ? `${subject} added: "${after}"` : `${subject} reads "${after}", was "${before}"`;
}

function wordsOf(difference: Exclude<Difference, { record: 'cameraKey' }>, first: number): string | string[] {
  if (difference.record === 'words') return difference.words;
  if (difference.record === 'value') return describeValueEdit(difference);
  const { record, before, after } = difference;
  switch (record) {
    case 'name':
      return `renamed from ${before} to ${after}`;
    case 'length':
      return `length ${signed(after - before)} ms`;
    case 'parts':
    case 'sections':
      return `${record}: ${after}, was ${before}`;
    case 'cast':
      return castWords(difference);
    case 'subtitle':
      return subtitleWords(difference);
    case 'row':
      return rowWords(difference, first);
    case 'animationPackage':
      return `animation package renamed to ${after}`;
    case 'animation':
      return animationWords(difference);
    case 'file':
      return after === null ? `${before} removed` : `${after} ${before === null ? 'added' : 'changed'}`;
    case 'spelling':
      return `${after} differs only in spelling, order or lines that are not read`;
    case 'text':
      return textWords(difference);
    case 'animationSet':
      return `set ${(after ?? before)?.name ?? '(unnamed)'} ${after ? 'added' : 'removed'}`;
    case 'tickRate':
      return `tick rate is ${after ?? 'undeclared'}, was ${before ?? 'undeclared'}`;
  }
}

/**
 * In a modder's terms: "subtitle INT1A17 moved +200 ms". The keys of a camera track are counted, not listed. `first` is
 * the number of the first part and section: 0 as in the API, or 1 as in the editor.
 */
export function describeDifferences(differences: readonly Difference[], first = 0): string[] {
  const keys = differences.filter((difference) => difference.record === 'cameraKey');
  const tracks = new Map(groupBy(keys, ({ track }) => track));
  return differences.flatMap((difference) => {
    if (difference.record !== 'cameraKey') return wordsOf(difference, first);
    const ofTrack = tracks.get(difference.track) ?? [];
    return ofTrack[0] === difference ? cameraWords(difference.track, ofTrack) : [];
  });
}
