import { parse, stringify } from 'ass-compiler';
import { type Cue, WORD_JOINER } from '../formats/subtitles/cue.js';
import type { SubtitleForm } from '../formats/subtitles/read.js';
import { timestamp } from './clock.js';
import { inSpokenOrder, type SpokenLine } from './spoken-line.js';
import { textLines } from './text-lines.js';

export type SubtitleFormat = 'SRT' | 'VTT';

/** A line with no words shows its key in brackets. One that is never on screen is left out. */
export function subtitleFile(lines: readonly SpokenLine[], format: SubtitleFormat): string {
  const cues = inSpokenOrder(lines)
    .map(({ sceneTimeMs, durationMs, key, text }) => ({
      startMs: Math.max(0, Math.round(sceneTimeMs)),
      endMs: Math.round(sceneTimeMs + durationMs),
      text: textLines(text ?? `[${key}]`).join('\n'),
    }))
    .filter(({ startMs, endMs, text }) => endMs > startMs && text !== '');
  return cueFile(cues, format === 'SRT' ? 'srt' : 'vtt');
}

export function cueFile(cues: readonly Cue[], form: SubtitleForm): string {
  if (form === 'ass') return assFile(cues);
  return (form === 'srt' ? cues.map(subRipCue) : ['WEBVTT\n', ...cues.map(webVttCue)]).join('\n');
}

function subRipCue({ startMs, endMs, text }: Cue, index: number): string {
  const inert = text.replace(/<(?=[a-z/])|\{(?=\\|[a-z]:)|--(?=>)/gi, `$&${WORD_JOINER}`);
  return `${index + 1}\n${timestamp(startMs, ',')} --> ${timestamp(endMs, ',')}\n${inert}\n`;
}

function webVttCue({ startMs, endMs, text, label }: Cue): string {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `${label ? `${label}\n` : ''}${timestamp(startMs, '.')} --> ${timestamp(endMs, '.')}\n${escaped}\n`;
}

// These are the sizes for which converters write no <font> tags.
const ASS_START = `[Script Info]
ScriptType: v4.00+
PlayResX: 384
PlayResY: 288

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, BackColour, Bold, Italic, Underline, StrikeOut, ScaleX, ScaleY, Spacing, Angle, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV, Encoding
Style: Default,Arial,16,&H00FFFFFF,&H000000FF,&H00000000,&H00000000,0,0,0,0,100,100,0,0,1,1,0,2,10,10,10,1

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text`;

function assFile(cues: readonly Cue[]): string {
  const script = parse(ASS_START);
  script.events.dialogue = cues.map(({ startMs, endMs, text: words, label }) => {
    const text = words.replaceAll('\\', `\\${WORD_JOINER}`).replace(/[{}]/g, '\\$&').replaceAll('\n', '\\N');
    return {
      ...{ Layer: 0, Style: 'Default', Name: '', MarginL: 0, MarginR: 0, MarginV: 0 },
      Start: Math.round(startMs / 10) / 100,
      End: Math.round(endMs / 10) / 100,
      Effect: { name: label ?? '' },
      Text: { raw: text, combined: text, parsed: [{ tags: [], text, drawing: [] }] },
    };
  });
  return stringify(script);
}
