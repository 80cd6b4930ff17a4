import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { type LineRow, type LineRows, TOO_LONG } from '../sheet/row.js';
import { readStamp } from '../sheet/stamp.js';
import { lostLettersIn } from '../table/damage.js';
import { linesOf, refuseTooMany } from '../table/read-table.js';
import { type Cue, WORD_JOINER } from './cue.js';
import { assCues, subRipCues, webVttCues } from './read-cues.js';
import { LOOKS_TIMED } from './timed-blocks.js';

const READERS = { srt: subRipCues, vtt: webVttCues, ass: assCues };
export type SubtitleForm = keyof typeof READERS;

export const SUBTITLE_EXTENSION = /\.(srt|vtt|ass|ssa)$/i;

// Editors renumber cues and drop what they do not know, so a key rides in the words.
export const TAG = /^\[([!-Z^-~]+)\]\s*/;

/** Goes by what a file holds, and failing that by its name. Undefined for what may be a sheet. */
export function subtitleFormOf(name: string, text: string): SubtitleForm | undefined {
  const head = text.slice(0, 4000).trimStart();
  if (head.startsWith('WEBVTT')) return 'vtt';
  if (/^\[(Script Info|Events)\]/i.test(head)) return 'ass';
  const extension = SUBTITLE_EXTENSION.exec(name)?.[1]?.toLowerCase();
  if (extension === 'vtt') return extension;
  if (LOOKS_TIMED.test(head.replace(/^\d+\s+/, '')) || extension === 'srt') return 'srt';
  return extension ? 'ass' : undefined;
}

function rowOf(
  { startMs, endMs, text, label = '' }: Cue,
  language: string,
): Omit<LineRow, 'place'> | undefined {
  const words = text.replaceAll(WORD_JOINER, '').trim();
  if (words === '') return undefined;
  if (words.length > LIMITS.cellCharacters) throw new InputError('BAD_ROW', TOO_LONG);
  // ASS has hundredths of a second, and a file that has been through it keeps them.
  const slack = startMs % 10 === 0 && endMs % 10 === 0 ? 9 : 0;
  const damage = lostLettersIn(words.replace(TAG, ''));
  return {
    tag: TAG.exec(words)?.[1],
    stamp: readStamp(label),
    startMs,
    durationMs: endMs - startMs,
    slack: { startMs: slack, durationMs: slack },
    words: new Map([[language, words]]),
    damage: damage ? new Map([[language, damage]]) : undefined,
  };
}

/** Reads one scene's lines in one language. A cue with no words is passed over. */
export function readSubtitles(
  text: string,
  form: SubtitleForm,
  { file, scene, language }: { file: string; scene: string; language: string },
): LineRows {
  const cues = locatingErrors({ file }, () => {
    const found = READERS[form](linesOf(text.replaceAll('\x1a', '')).map((line) => line.trim()));
    refuseTooMany(found.length, LIMITS.sheetRows, 'cue');
    if (found.length === 0) throw new InputError('BAD_SHEET', 'It has no cues.');
    return found;
  });
  const read: LineRows = { rows: [], errors: [], warnings: [] };
  for (const cue of cues) {
    const place = { file, line: cue.line };
    try {
      const row = rowOf(cue.read(), language);
      if (row) read.rows.push({ ...row, place, scene });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      read.errors.push(new InputError(error.code, error.message, place));
    }
  }
  return read;
}
