import { InputError } from '../core/input-error.js';
import { quote } from '../formats/x/names.js';
import type { TickRange } from './clip-clock.js';
import type { Clip, SplitOptions } from './split-options.js';
import { timeAt } from './timeline.js';

type Unit = SplitOptions['unit'];

/** The ticks that a clip covers. An overrun is refused rather than clamped: it often means the wrong unit. */
export function rangeOf(clip: Clip, unit: Unit, timeline: Uint32Array): TickRange {
  const noun = unit.toLowerCase();
  const [least, most] = boundsOf(unit, timeline);
  const choices = `The ${noun}s run from ${least} to ${most}.`;
  for (const end of ['from', 'to'] as const) {
    if (fits(clip[end], unit, timeline)) continue;
    const fault = `The clip ${quote(clip.name)} ${end === 'from' ? 'starts' : 'ends'} at ${noun} ${clip[end]}.`;
    throw new InputError('RANGE_OUTSIDE_SET', `${fault} ${choices}${unitHint(clip, unit, timeline)}`, {
      field: [end],
    });
  }
  if (clip.from > clip.to) {
    const fault = `The clip ${quote(clip.name)} ends at ${noun} ${clip.to}, before it starts at ${clip.from}.`;
    throw new InputError('RANGE_REVERSED', `${fault} ${choices}`, { field: ['to'] });
  }
  const tickOf = (value: number): number => (unit === 'KEY' ? timeAt(timeline, value - 1) : value);
  return { fromTick: tickOf(clip.from), toTick: tickOf(clip.to) };
}

/** Ticks start at 0 even where the first key comes later, since that key holds until then. */
function boundsOf(unit: Unit, timeline: Uint32Array): [least: number, most: number] {
  return unit === 'KEY' ? [1, timeline.length] : [0, timeAt(timeline, timeline.length - 1)];
}

function fits(value: number, unit: Unit, timeline: Uint32Array): boolean {
  const [least, most] = boundsOf(unit, timeline);
  return Number.isInteger(value) && value >= least && value <= most;
}

function unitHint({ from, to }: Clip, unit: Unit, timeline: Uint32Array): string {
  if (unit === 'TICK' || !fits(from, 'TICK', timeline) || !fits(to, 'TICK', timeline)) return '';
  return ` If these numbers are ticks (${boundsOf('TICK', timeline).join(' to ')}), choose that unit.`;
}
