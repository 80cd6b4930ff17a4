import { InputError } from '../../core/input-error.js';
import { type LineRows, refuseTooManyRows } from './row.js';

const TIME = String.raw`(\d{1,3}):([0-5]?\d):([0-5]?\d)[,.](\d{1,3})`;
const TIMING = new RegExp(String.raw`^\s*${TIME}\s*-->\s*${TIME}(\s.*)?$`);
// Editors renumber cues and drop what they do not know, so a key rides in the words.
const KEYED = /^\[([!-Z^-~]+)\](?:\s+|$)/;
const FORMATTING = /<\/?(?:[biu]|font[^>]*)>|\{\\[^}]*\}/i;

/** Whether a text is made of SubRip cues. */
export function isSrt(text: string): boolean {
  return /^\s*(\d+\s*[\r\n]\s*)?[\d:,.]+[ \t]*-->/.test(text.slice(0, 2000));
}

function timeOf([hours, minutes, seconds, fraction = '']: (string | undefined)[]): number {
  return (
    ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, '0'))
  );
}

/** Reads one scene's lines in one language. A cue that starts with no `[KEY]` is a new subtitle. */
export function readSrt(
  text: string,
  { file, scene, language }: { file: string; scene: string; language: string },
): LineRows {
  const lines = text.replaceAll('\x1a', '').split(/\r\n?|\n/);
  const starts = lines.flatMap((line, at) => (/^[\s\d:,.-]*\d\s*-+>/.test(line) ? [at] : []));
  refuseTooManyRows(starts.length, file);
  const read: LineRows = { rows: [], errors: [], warnings: [] };
  starts.forEach((at, index) => {
    const place = { file, line: at + 1 };
    const refuse = (message: string): void =>
      void read.errors.push(new InputError('BAD_ROW', message, place));
    const [, ...fields] = TIMING.exec(lines[at] ?? '') ?? [];
    const next = starts[index + 1];
    const isNumbered = next !== undefined && /^\s*\d+\s*$/.test(lines[next - 1] ?? '');
    const body = lines
      .slice(at + 1, next === undefined ? undefined : next - Number(isNumbered))
      .map((line) => line.trim())
      .filter(Boolean)
      .join('\n');
    const tag = FORMATTING.exec(body)?.[0];
    if (fields.length === 0) return refuse('A cue needs its times as 00:00:04,000 --> 00:00:06,500.');
    if (tag) return refuse(`The game cannot show formatting such as ${tag}. Take it out.`);
    const words = body.replace(KEYED, '').replaceAll('\u2060', '');
    const startMs = timeOf(fields);
    read.rows.push({
      place,
      scene,
      key: KEYED.exec(body)?.[1],
      startMs,
      durationMs: timeOf(fields.slice(4)) - startMs,
      words: new Map(words ? [[language, words]] : []),
    });
  });
  return read;
}
