import { parse as parseAss } from 'ass-compiler';
import webVtt, { type TreeNode } from 'webvtt-parser';
import { InputError } from '../../core/input-error.js';
import { type FoundCue, refuseFormatting } from './cue.js';
import { timedBlocks } from './timed-blocks.js';

export function subRipCues(lines: readonly string[]): FoundCue[] {
  return timedBlocks(
    lines,
    (at) => /^\d+$/.test(lines[at] ?? ''),
    (body) => {
      const tag = /<\/?(?:[biu]|font[^>]*)>|\{\\[^}]*\}/i.exec(body)?.[0];
      return tag ? refuseFormatting(tag) : body;
    },
  );
}

const ENTITIES = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&nbsp;': '\u00A0',
  '&quot;': '"',
  '&apos;': "'",
  '&lrm;': '',
  '&rlm;': '',
};

/** A voice, a language or a class changes nothing on screen. */
function textOfNode(node: TreeNode): string {
  if (node.type !== 'object') return node.type === 'text' ? node.value : '';
  if (!['v', 'lang', 'c'].includes(node.name)) refuseFormatting(`<${node.name}>`);
  return (node.children as TreeNode[]).map(textOfNode).join('');
}

function webVttText(body: string): string {
  const onError = (message: string): void => {
    if (/^Incorrect (start|end) tag|timestamp/i.test(message))
      throw new InputError(
        'BAD_ROW',
        'WebVTT takes "<" for the start of a tag. Take the tag out, or write &lt; for the sign.',
      );
  };
  const { children } = new webVtt.WebVTTCueTextParser(body, onError, undefined, ENTITIES).parse(0, Infinity);
  return children.map(textOfNode).join('');
}

export function webVttCues(all: readonly string[]): FoundCue[] {
  let isAside = false;
  const lines = all.map((line, at) => {
    isAside = line !== '' && (isAside || (!all[at - 1] && /^(NOTE|STYLE|REGION)(\s|$)/.test(line)));
    return isAside ? '' : line;
  });
  return timedBlocks(lines, (at) => !lines[at - 1] || /^(\d+|s:\S+)$/.test(lines[at] ?? ''), webVttText);
}

const ASS_FORMAT = 'Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text';
const ASS_ESCAPES: Partial<Record<string, string>> = { N: '\n', n: ' ', h: '\u00A0', '{': '{', '}': '}' };

/** Braces hold formatting, or else a remark that no player shows. */
function assText(raw: string): string {
  return raw.replace(/\\([Nnh{}])|\{[^{}]*\}/g, (found: string, escaped?: string) =>
    escaped ? (ASS_ESCAPES[escaped] ?? '') : found.includes('\\') ? refuseFormatting(found) : '',
  );
}

export function assCues(lines: readonly string[]): FoundCue[] {
  const format = lines.findLast((line) => /^Format\s*:.*\bStart\b.*\bText$/i.test(line)) ?? ASS_FORMAT;
  return lines.flatMap((line, at) => {
    if (!/^Dialogue\s*:/i.test(line)) return [];
    const read: FoundCue['read'] = () => {
      const [event] = parseAss(`[Events]\n${format}\n${line}`).events.dialogue;
      if (!event?.Text || !Number.isFinite(event.Start + event.End))
        throw new InputError(
          'BAD_ROW',
          `A line needs all its fields, with times such as 0:00:04.00. ${format}`,
        );
      const [startMs, endMs] = [Math.round(event.Start * 1000), Math.round(event.End * 1000)];
      return { startMs, endMs, text: assText(event.Text.raw), label: event.Effect?.name };
    };
    return [{ line: at + 1, read }];
  });
}
