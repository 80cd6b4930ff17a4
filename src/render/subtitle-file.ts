import { timestamp } from './clock.js';
import { inSpokenOrder, type SpokenLine } from './spoken-line.js';
import { textLines } from './text-lines.js';

export type SubtitleFormat = 'SRT' | 'VTT';

interface Cue {
  startMs: number;
  endMs: number;
  text: string;
}

const WORD_JOINER = '\u2060';

/** A line with no words shows its key in brackets. One that is never on screen is left out. */
export function subtitleFile(lines: readonly SpokenLine[], format: SubtitleFormat): string {
  const cues = inSpokenOrder(lines)
    .map(({ sceneTimeMs, durationMs, key, text }) => ({
      startMs: Math.max(0, Math.round(sceneTimeMs)),
      endMs: Math.round(sceneTimeMs + durationMs),
      text: textLines(text ?? `[${key}]`).join('\n'),
    }))
    .filter(({ startMs, endMs, text }) => endMs > startMs && text !== '');
  return (format === 'SRT' ? cues.map(subRipCue) : ['WEBVTT\n', ...cues.map(webVttCue)]).join('\n');
}

export function subRipCue({ startMs, endMs, text }: Cue, index: number): string {
  // SubRip has no escapes, so an invisible character breaks up what players would take for a tag or a timing.
  const inert = text.replace(/<(?=[a-z/])|\{(?=\\|[a-z]:)|--(?=>)/gi, `$&${WORD_JOINER}`);
  return `${index + 1}\n${timestamp(startMs, ',')} --> ${timestamp(endMs, ',')}\n${inert}\n`;
}

function webVttCue({ startMs, endMs, text }: Cue): string {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `${timestamp(startMs, '.')} --> ${timestamp(endMs, '.')}\n${escaped}\n`;
}
