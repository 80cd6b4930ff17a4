// SubRip and WebVTT are both blocks of a label, a line of times and words. They are found here, since libraries
// neither tell a cue's line nor get past a bad cue.
import { InputError } from '../../core/input-error.js';
import { clockTime } from '../sheet/times.js';
import type { FoundCue } from './cue.js';

const TIME = String.raw`\d+:\d+(?::\d+(?:[,.]\d+)?|[,.]\d+)`;
const TIMES = new RegExp(String.raw`^(${TIME}) *(?:[-–—]+ ?>?|→) *(${TIME})(?:\s.*)?$`);
/** Also a line of times that is mistyped, which must not pass for words. */
export const LOOKS_TIMED = new RegExp(
  String.raw`^(?:[\s\d:,.-]{0,30}\d\s*-+>|${TIME}.{1,8}\d:\d|\d+:\d+:\d+[,.]\d)`,
);

const NUMBER = /^\d+$/;

/** `lines` are trimmed. `isLabel` says whether a line straight above a cue's times belongs to that cue. */
export function timedBlocks(
  lines: readonly string[],
  isLabel: (at: number) => boolean,
  textOf: (body: string) => string,
): FoundCue[] {
  const starts = lines.flatMap((line, at) => (LOOKS_TIMED.test(line) ? [at] : []));
  /** Some files have a blank line after every line. */
  const labelAbove = (at: number): number | undefined => {
    const above = lines[at - 1] ? at - 1 : at - 2;
    const isSpacedNumber = NUMBER.test(lines[above] ?? '') && !lines[above - 1];
    return (above === at - 1 ? isLabel(above) : isSpacedNumber) ? above : undefined;
  };
  return starts.flatMap((at, index) => {
    const next = starts[index + 1];
    const end = next === undefined ? lines.length : (labelAbove(next) ?? next);
    const body = lines.slice(at + 1, end);
    const stray = body.findIndex(
      (line, own) => NUMBER.test(line) && own > 1 && !body[own - 1] && body[own + 1],
    );
    const refuse = (): never => {
      throw new InputError('BAD_ROW', 'A cue needs its times, such as 00:00:04,000 --> 00:00:06,500.');
    };
    const cue: FoundCue = {
      line: at + 1,
      read() {
        const [, from = '', to = ''] = TIMES.exec(lines[at] ?? '') ?? [];
        const [start, stop] = [clockTime(from) ?? refuse(), clockTime(to) ?? refuse()];
        const text = textOf((stray < 0 ? body : body.slice(0, stray)).filter(Boolean).join('\n'));
        return { startMs: start.ms, endMs: stop.ms, text, label: lines[labelAbove(at) ?? -1] };
      },
    };
    return stray < 0 ? [cue] : [cue, { line: at + stray + 2, read: refuse }];
  });
}
