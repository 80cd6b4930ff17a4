import { toCsv } from './csv.js';
import { subRipCue } from './subtitle-file.js';

export interface SheetLine {
  scene: string;
  key: string;
  /** On the scene's clock. Absent for a line that no subtitle shows. */
  startMs?: number;
  durationMs?: number;
  /** By language. */
  words: Map<string, string>;
}

export function linesSheet(lines: readonly SheetLine[], languages: readonly string[]): string {
  return toCsv(
    ['scene', 'key', 'start_ms', 'duration_ms', ...languages],
    lines.map(({ scene, key, startMs, durationMs, words }) => [
      scene,
      key,
      startMs,
      durationMs,
      ...languages.map((language) => words.get(language)),
    ]),
  );
}

/** One scene in one language, each cue with its key in front. */
export function keyedSubRip(lines: readonly SheetLine[], language: string): string {
  const cues = lines
    .flatMap(({ key, startMs, durationMs = 0, words }) =>
      startMs === undefined
        ? []
        : [{ startMs, endMs: startMs + durationMs, text: `[${key}] ${words.get(language) ?? ''}`.trimEnd() }],
    )
    .sort((a, b) => a.startMs - b.startMs);
  return `\uFEFF${cues.map(subRipCue).join('\n')}`.replaceAll('\n', '\r\n');
}
