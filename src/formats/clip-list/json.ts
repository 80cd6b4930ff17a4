import { InputError } from '../../core/input-error.js';
import { quote } from '../x/names.js';
import { findLabel, rangeOf, refuseTooManyClips, type ListedClip, type Range, type Role } from './clip.js';

type JsonObject = Record<string, unknown>;

const FORMS = '[{"name": "walk", "from": 65, "to": 106}] or {"walk": [65, 106]}';
const WRAPPER = /^(clips|animations)$/i;

/** An array of clips, or an object of ranges by name. Either may stand under the key "clips" or "animations". */
export function readJsonClips(text: string): ListedClip[] {
  const list = unwrap(parseJson(text));
  const entries: [string | null, unknown][] = Array.isArray(list)
    ? list.map((entry) => [null, entry])
    : Object.entries(list as JsonObject);
  refuseTooManyClips(entries.length);
  return entries.map(([key, entry], index) => {
    const clip = key === null ? clipOf(entry) : named(key, rangeIn(entry));
    if (clip) return clip;
    const which = key === null ? `Entry ${index + 1}` : quote(key);
    throw new InputError('BAD_CLIP_LIST', `${which} is not a name with two whole numbers. Write ${FORMS}.`);
  });
}

function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(
      'BAD_CLIP_LIST',
      `The list is not valid JSON (${(error as Error).message.replace(/\s+/g, ' ')}). Write ${FORMS}.`,
    );
  }
  refuseRepeatedKeys(text);
  return value;
}

/** JSON.parse keeps only the last of two equal keys, which would lose a clip without a word. */
function refuseRepeatedKeys(json: string): void {
  const open: Set<string>[] = [];
  const unescaped = json.replace(/\\["\\]/g, '_');
  for (const [token, key, colon] of unescaped.matchAll(/"([^"]*)"\s*(:)?|[{}]/g)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (key !== undefined && colon) {
      if (open.at(-1)?.has(key))
        throw new InputError('DUPLICATE_NAME', `The list has the key ${quote(key)} twice.`);
      open.at(-1)?.add(key);
    }
  }
}

function unwrap(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (clipOf(value)) return [value];
  const inner = Object.entries(value).find(([key]) => WRAPPER.test(key))?.[1];
  return (Array.isArray(inner) || isObject(inner)) && !rangeIn(inner) ? inner : value;
}

/** ["walk", 65, 106], or an object with a name and a range */
function clipOf(entry: unknown): ListedClip | null {
  if (Array.isArray(entry)) return named(entry[0], rangeIn(entry.length === 2 ? entry[1] : entry.slice(1)));
  return isObject(entry) ? named(field(entry, 'name'), rangeIn(entry)) : null;
}

/** [65, 106], "65-106", {from, to}, {range}, or Luanti's {x, y} */
function rangeIn(value: unknown): Range | null {
  if (!isObject(value)) return bareRange(value);
  const ends = [field(value, 'from') ?? value.x, field(value, 'to') ?? value.y];
  return bareRange(ends) ?? bareRange(field(value, 'range'));
}

function bareRange(value: unknown): Range | null {
  if (typeof value === 'string') return rangeOf(value.trim());
  return Array.isArray(value) && value.length === 2 ? rangeOf(digitsOf(value[0]), digitsOf(value[1])) : null;
}

function digitsOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  return typeof value === 'number' && Number.isInteger(value) ? String(value) : '';
}

function named(name: unknown, range: Range | null): ListedClip | null {
  return typeof name === 'string' && range ? { name: name.trim(), ...range } : null;
}

function field(object: JsonObject, role: Role): unknown {
  return Object.values(object)[findLabel(Object.keys(object), role)];
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
