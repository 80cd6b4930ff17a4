import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';

/** Whether the name is legal and the range fits is for the splitter to say, which knows the model. */
export interface ListedClip {
  name: string;
  from: number;
  to: number;
  /** Counted from 1. JSON gives none. */
  line?: number;
}

export interface ClipList {
  clips: ListedClip[];
  /** What its numbers count, where its form says so. */
  unit?: 'TICK' | 'FRAME';
  /** The speed that it asks for, in frames a second. */
  fps?: number;
}

export type Role = 'name' | 'from' | 'to' | 'range' | 'length';
export type Range = Pick<ListedClip, 'from' | 'to'>;

/** What people call each column or key. Where a table has two that fit, the earlier word wins. */
const LABELS: Record<Role, string[]> = {
  name: ['name', 'clip', 'animation', 'anim', 'action', 'set', 'sequence', 'take', 'label', 'title'],
  from: ['from', 'start', 'begin', 'first', 'in'],
  to: ['to', 'end', 'last', 'stop', 'finish', 'until', 'out'],
  range: ['range', 'frames', 'keys', 'ticks', 'fromto', 'startend'],
  length: ['length', 'len', 'count', 'duration', 'frames', 'keys', 'ticks'],
};
/** Words that add nothing to a label, as in "Start frame" and "clipName". */
const FILLER = /^(clip|animation|anim|action|set|sequence|(key)?frames?|keys?|ticks?|position|index|time)$/;

/** "65", "65.0" and "1,200", with any thousands separator that cannot also be a decimal mark followed by zeros. */
const WHOLE_NUMBER = /^([-+]?\d+)(?:[.,](?:0|00|0{4,}))?$/;
const GROUPED_NUMBER = /^[1-9]\d{0,2}(?:[ '’]\d{3}|[.,](?!000$)\d{3})+$/;
const RANGE = /^(\d[\d.,' ]{0,15}?) ?(?:[-~:]|\.{2,3}|to) ?(\d[\d.,' ]{0,15})$/i;

/** Evens out what word processors and input methods put in: wide digits, long dashes, hard spaces, curly quotes. */
export function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[“”„]/g, '"')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('\x1a', '');
}

/** The index of the label that best names `role`, or -1. */
export function findLabel(labels: readonly string[], role: Role): number {
  const cores = labels.map(coreOf);
  const best = LABELS[role].find((word) => cores.includes(word));
  return best === undefined ? -1 : cores.indexOf(best);
}

/** Where only spaces part the labels, "Clip name  Start frame  End frame" is three columns, not six. */
export function columnLabels(words: readonly string[]): string[] {
  const needed = [findLabel(words, 'name'), findLabel(words, 'from') < 0 ? findLabel(words, 'range') : -1];
  return words.filter((word, index) => needed.includes(index) || !FILLER.test(word.toLowerCase()));
}

function coreOf(label: string): string {
  const spaced = label.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const words = spaced.split(/[([]/)[0]?.match(/[\p{L}\d]+/gu) ?? [];
  const telling = words.filter((word) => !FILLER.test(word));
  return telling.length > 0 ? telling.join('') : (words[0] ?? '');
}

export function numberOf(text: string): number | null {
  const whole = WHOLE_NUMBER.exec(text)?.[1];
  if (whole !== undefined) return Number(whole);
  return GROUPED_NUMBER.test(text) ? Number(text.replace(/\D/g, '')) : null;
}

/** From two numbers, or from one text such as "65-106". */
export function rangeOf(first: string, second?: string): Range | null {
  const [start = '', end = ''] = second === undefined ? (RANGE.exec(first)?.slice(1) ?? []) : [first, second];
  const [from, to] = [numberOf(start), numberOf(end)];
  return from === null || to === null ? null : { from, to };
}

export function refuseTooManyClips(count: number): void {
  if (count <= LIMITS.editsPerCall) return;
  throw new InputError(
    'TOO_MANY_CLIPS',
    `A list can hold ${LIMITS.editsPerCall.toLocaleString('en')} clips at most.`,
  );
}
