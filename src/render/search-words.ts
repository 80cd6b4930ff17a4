/** Letters that people type as plain ones, though Unicode does not split them into a letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const UNSPLIT = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

const MOST_TYPED_WORDS = 32;
const INNER_APOSTROPHE = /(?<=[\p{L}\p{M}])['’`´](?=\p{L})/gu;
const SCENE_FILE_EXTENSION = /(?<=[\p{L}\p{N}])\.(cut|dat|ifp|wad|anm|cam|anim)(?![\p{L}\p{N}])/giu;
const SHORTEST_ENDING = 2;
const LONGEST_NAME = 32;

/** In the order that results come. */
export const SEARCH_KINDS = [
  'SCENE',
  'MODEL',
  'MISSION',
  'CHARACTER',
  'ANIMATION',
  'LINE',
  'COMMAND',
  'FLAG',
] as const;
export type SearchKind = (typeof SEARCH_KINDS)[number];

/** Their names are words run together, as csmomchair is. */
const RUN_TOGETHER: readonly SearchKind[] = ['SCENE', 'MODEL', 'ANIMATION'];

export interface Searchable {
  title: string;
  /** Searched too. */
  detail?: string | null;
  /** Searched, and not shown. */
  alsoKnownAs?: string | null;
}

/** Lower case, with no accents, and split at anything but letters and digits. */
function searchWords(text: string): string[] {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return bare.replace(UNSPLIT, (letter) => PLAIN[letter] ?? letter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function endingsOf(word: string): string[] {
  const letters = [...word].slice(-LONGEST_NAME);
  return letters.slice(SHORTEST_ENDING - 1).map((_, start) => letters.slice(start).join(''));
}

/** All that a typed word may start, parted by spaces. The catalog and a static site both use this, so they agree. */
export function findableWords(kind: SearchKind, { title, detail, alsoKnownAs }: Searchable): string {
  const text = `${title} ${detail ?? ''} ${alsoKnownAs ?? ''}`;
  const closedUp = text.replace(INNER_APOSTROPHE, '');
  const words = searchWords(text);
  if (closedUp !== text) words.push(...searchWords(closedUp));
  if (RUN_TOGETHER.includes(kind)) words.push(...searchWords(title).flatMap(endingsOf));
  return [...new Set(words)].join(' ');
}

/** A file's name stands for its scene, and "don't" for "dont". */
export function typedWords(typed: string): string[] {
  const bare = typed.replace(SCENE_FILE_EXTENSION, '').replace(INNER_APOSTROPHE, '');
  return [...new Set(searchWords(bare))].slice(0, MOST_TYPED_WORDS);
}

export function startsAll(findable: string, typed: readonly string[]): boolean {
  return typed.every((word) => findable.startsWith(word) || findable.includes(` ${word}`));
}

/** What the title of an exact match is, in lower case. */
export function exactTitle(typed: string): string {
  return typed.trim().replace(SCENE_FILE_EXTENSION, '').toLowerCase();
}

/** Shown beside a command's name, and searched. */
export function commandDetail(command: { opcode: string | null; description: string | null }): string | null {
  return [command.opcode, command.description].filter(Boolean).join(': ') || null;
}
