import { STAMP_COLUMN, stampOf } from '../formats/sheet/stamp.js';
import type { SubtitleForm } from '../formats/subtitles/read.js';
import type { Sheet, SheetColumn } from './sheet.js';
import { cueFile } from './subtitle-file.js';

export interface SheetLine {
  scene: string;
  key: string;
  /** On the scene's clock. Absent for a line that no subtitle shows. */
  startMs?: number;
  durationMs?: number;
  /** By language. */
  words: Map<string, string>;
}

export const STAMPS: SheetColumn = { heading: STAMP_COLUMN, width: 8, isMuted: true };

export function stampOfLine(line: SheetLine, languages: readonly string[]): string {
  const words = languages.map((language) => [language, line.words.get(language)] as const);
  return stampOf([['scene', line.scene], ['key', line.key.toUpperCase()], ...words], line);
}

export function linesSheet(name: string, lines: readonly SheetLine[], languages: readonly string[]): Sheet {
  return {
    name,
    columns: [
      ...['scene', 'key', 'start_ms', 'duration_ms'].map((heading) => ({ heading, width: 13 })),
      ...languages.map((heading) => ({ heading, width: 60 })),
      STAMPS,
    ],
    rows: lines.map((line) => [
      line.scene,
      line.key,
      line.startMs,
      line.durationMs,
      ...languages.map((language) => line.words.get(language)),
      stampOfLine(line, languages),
    ]),
  };
}

/** One scene in one language, each cue with its key in front. */
export function keyedSubtitles(lines: readonly SheetLine[], language: string, form: SubtitleForm): string {
  const cues = lines.flatMap((line) => {
    const { key, startMs, durationMs = 0, words } = line;
    if (startMs === undefined) return [];
    const text = `[${key}] ${words.get(language) ?? ''}`.trimEnd();
    return [{ startMs, endMs: startMs + durationMs, text, label: stampOfLine(line, [language]) }];
  });
  const file = cueFile(
    cues.sort((a, b) => a.startMs - b.startMs),
    form,
  );
  return `\uFEFF${file.replaceAll('\n', '\r\n')}`;
}
