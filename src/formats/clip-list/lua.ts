import { InputError } from '../../core/input-error.js';
import { quote } from '../x/names.js';
import { type ClipList, type ListedClip, refuseTooManyClips } from './clip.js';

// Luanti's mods give ranges in Lua. It is only scanned for tables of plain numbers, and never run.

interface Field {
  key: string;
  line: number;
  /** Null for whatever is neither a table nor a plain number. */
  value: Field[] | number | null;
}

/** `walk_start = 5` with no second number, which would make it a line of a plain list; or `walk = {x =`. */
export const LOOKS_LIKE_LUA =
  /_(start|end)["'\]]{0,2} *= *[\w.]+\b(?! *([-,;~:.]+|to)? *\d)|= *\{(?:\s|--[^\n]{0,200}\n){0,200}(x|y|range) *=/i;

const TOKEN =
  /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--[^\n]*|\[ *["'](\w+)["'] *\]|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\w.]+|[=~<>]=|\S|\n/g;
const MAX_DEPTH = 100;
const MAX_TOKENS = 500_000;
const ANIMATION_TABLE = /anim(ation)?s?(_|$)/i;
const END_OF_RANGE = /^(.+)_(start|end)$/i;

function tokensOf(text: string): { text: string; line: number }[] {
  const tokens = [];
  let line = 1;
  for (const [token, , bracketedKey] of text.replace(/\r*\n|\r/g, '\n').matchAll(TOKEN)) {
    if (token !== '\n' && !token.startsWith('--')) tokens.push({ text: bracketedKey ?? token, line });
    if (tokens.length > MAX_TOKENS)
      throw new InputError('TOO_LARGE', 'This Lua file is too long. Copy out its animation table.');
    line += token.split('\n').length - 1;
  }
  return tokens;
}

/** Every `key = value` of the file, nested as its braces are. */
function fieldsOf(text: string): Field[] {
  const tokens = tokensOf(text);
  const textAt = (index: number): string => tokens[index]?.text ?? '';
  const open: Field[][] = [[]];
  tokens.forEach(({ text: token, line }, index) => {
    const isAssigned = textAt(index - 1) === '=';
    const key = isAssigned ? textAt(index - 2) : '';
    if (token === '{') {
      const table: Field[] = [];
      open.at(-1)?.push({ key, line, value: table });
      if (open.push(table) > MAX_DEPTH)
        throw new InputError('TOO_LARGE', `Tables nest past ${MAX_DEPTH} levels.`, { line });
    } else if (token === '}' && open.length > 1) open.pop();
    else if (isAssigned) {
      const isPlain = /^\d+(\.\d*)?$/.test(token) && !/^([-+*/%^]|and|or)$/.test(textAt(index + 1));
      open.at(-1)?.push({ key, line, value: isPlain ? Number(token) : null });
    }
  });
  return open[0] ?? [];
}

function wholeNumberOf(name: string, { value, line }: Field): number {
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  const message = `The range of ${quote(name)} is not in plain whole numbers. Lua is not run here, so write the numbers out.`;
  throw new InputError('BAD_CLIP_LIST', message, { line });
}

const find = (table: Field[], key: string): Field | undefined =>
  table.find((field) => field.key.toLowerCase() === key.toLowerCase());

function clipOf(name: string, line: number, from?: Field, to?: Field): ListedClip {
  if (from && to) return { name, from: wholeNumberOf(name, from), to: wholeNumberOf(name, to), line };
  const message = `The clip ${quote(name)} has ${from ? 'a start but no end' : 'an end but no start'}.`;
  throw new InputError('BAD_CLIP_LIST', message, { line });
}

function clipsIn(table: Field[]): ListedClip[] {
  refuseTooManyClips(table.length / 8);
  return table.flatMap((field) => {
    const { key, line, value } = field;
    if (Array.isArray(value)) {
      const inner = find(value, 'range')?.value;
      const range = Array.isArray(inner) ? inner : value;
      const [from, to] = [find(range, 'x'), find(range, 'y')];
      return key && (from || to) && !find(range, 'z') ? [clipOf(key, line, from, to)] : [];
    }
    const [, name, end] = END_OF_RANGE.exec(key) ?? [];
    if (!name) return [];
    if (end?.toLowerCase() === 'start') return [clipOf(name, line, field, find(table, `${name}_end`))];
    return find(table, `${name}_start`) ? [] : [clipOf(name, line, undefined, field)];
  });
}

/** The tables whose name says that they hold animations. A mob's `visual_size = {x = 1, y = 1}` is no clip. */
function animationTables(fields: Field[]): Field[][] {
  return fields.flatMap(({ key, value }) => {
    if (!Array.isArray(value)) return [];
    return ANIMATION_TABLE.test(key) && clipsIn(value).length > 0 ? [value] : animationTables(value);
  });
}

/** What was copied out of such a table, with or without its braces. */
function excerptOf(fields: Field[]): Field[] {
  const [only] = fields;
  const isWrapped = fields.length === 1 && Array.isArray(only?.value) && clipsIn(fields).length === 0;
  return isWrapped ? (only.value as Field[]) : fields;
}

function speedIn(fields: Field[]): number | undefined {
  for (const { key, value } of fields) {
    const speed = Array.isArray(value)
      ? speedIn(value)
      : /^(speed_normal|animation_speed)$/.test(key) && value;
    if (speed) return speed;
  }
  return undefined;
}

export function readLuaClips(text: string): ClipList {
  const fields = fieldsOf(text);
  const tables = animationTables(fields);
  const excerpt = (): ListedClip[] => clipsIn(excerptOf(fields)).filter(({ name }) => !/size$/.test(name));
  const [clips = excerpt(), ...others] = tables.map(clipsIn);
  const ranges = (list: ListedClip[]): string => list.map(({ name, from, to }) => [name, from, to]).join();
  const rival = others.find((other) => ranges(other) !== ranges(clips));
  if (rival) {
    const message = `A second table of animations starts here; the first is at line ${clips[0]?.line}. Copy the one for this model into a file of its own.`;
    throw new InputError('BAD_CLIP_LIST', message, { line: rival[0]?.line });
  }
  refuseTooManyClips(clips.length);
  return { clips, unit: 'TICK', fps: speedIn(fields) };
}
