// A scene's `.lines` file: what a user changed in the subtitles that the script shows. Each row has the old value too,
// so that it is never written over something else.
import { InputError } from '../../core/input-error.js';
import { latin1Bytes } from '../binary/bytes.js';
import { isComment, withoutComment } from '../text/problem.js';
import { readTextFile } from '../text/text-file.js';

const FIELDS = ['time', 'duration', 'key'] as const;

export interface ScriptChange {
  field: (typeof FIELDS)[number];
  /** From 1: among the scene's waits for a time, and among its lines otherwise. */
  number: number;
  from: string;
  to: string;
}

const HEADER = [
  '# Changes to the subtitles of this scene. They are written into main.scm when the mod is exported.',
  '# A row has: time, duration or key; the number of the wait or the line; the old value; the new value.',
];
const MOST_LINES = 5000;
const MILLISECONDS = /^-?\d{1,10}$/;
const KEY = /^[!-~]{1,7}$/;

export const subjectOf = ({ field, number }: Pick<ScriptChange, 'field' | 'number'>): string =>
  `the ${field} of ${field === 'time' ? 'wait' : 'line'} ${number}`;

export function readScriptChanges(bytes: Uint8Array): ScriptChange[] {
  const changes = new Map<string, ScriptChange>();
  readTextFile(bytes, MOST_LINES).lines.forEach(({ text }, at) => {
    if (!text.trim() || isComment(text)) return;
    const refusal = (message: string): InputError => new InputError('BAD_ROW', message, { line: at + 1 });
    const [name = '', number = '', ...values] = withoutComment(text)
      .trim()
      .split(/[\s,]+/);
    const field = FIELDS.find((known) => known === name.toLowerCase());
    const isValue = (value: string): boolean => (field === 'key' ? KEY : MILLISECONDS).test(value);
    if (!field || !/^[1-9]\d{0,5}$/.test(number) || values.length !== 2 || !values.every(isValue))
      throw refusal(
        'A row is "time", "duration" or "key", a number, the old value and the new one, such as "time 2 5353 5400".',
      );
    const [from = '', to = ''] = values.map((value) => (field === 'key' ? value : String(Number(value))));
    const change = { field, number: Number(number), from, to: to.toUpperCase() };
    if (changes.has(subjectOf(change))) throw refusal(`An earlier row changes ${subjectOf(change)} too.`);
    changes.set(subjectOf(change), change);
  });
  return [...changes.values()];
}

export function printScriptChanges(changes: readonly ScriptChange[]): Uint8Array {
  const rows = changes
    .toSorted((a, b) => a.number - b.number || FIELDS.indexOf(a.field) - FIELDS.indexOf(b.field))
    .map(({ field, number, from, to }) => `${field} ${number} ${from} ${to}`);
  return latin1Bytes([...HEADER, ...rows, ''].join('\r\n'));
}
