import type { Values } from '../../formats/records/record-kind.js';
import { MOMENTS } from '../records.js';

/** A row's values, or one of them, with spaces between. */
export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join(' ');
  return typeof value === 'object' && value
    ? Object.values(value).map(valueText).join(' ').trim()
    : `${(value ?? '') as string | number}`;
}

/** The game ignores letter case. */
export function sameValue(a: unknown, b: unknown): boolean {
  return valueText(a).toLowerCase() === valueText(b).toLowerCase();
}

/** What stays the same when a row only moves in time. */
export function timelessText(values: Values): string {
  const others = Object.entries(values).flatMap(([field, value]) => (MOMENTS.includes(field) ? [] : [value]));
  return valueText(others).toLowerCase();
}
