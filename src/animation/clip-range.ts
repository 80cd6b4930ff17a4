import type { Diagnostic } from '../core/diagnostic.js';
import { InputError } from '../core/input-error.js';
import { quote } from '../formats/x/names.js';
import type { TickRange } from './clip-clock.js';
import type { Clip, SplitOptions } from './split-options.js';
import { timeAt, usualStep } from './timeline.js';

type Unit = SplitOptions['unit'];
type Request = Pick<SplitOptions, 'clips' | 'unit' | 'clamp'>;

/** From this step on, nobody means a few ticks when they write a small number. */
const WIDE_STEP = 10;

/** The ticks that a clip covers. An overrun is clamped only on request: it often means the wrong unit. */
export function rangeOf(given: Clip, request: Request, timeline: Uint32Array): TickRange {
  const { unit } = request;
  const noun = unit.toLowerCase();
  const [least, most] = boundsOf(unit, timeline);
  const clip = request.clamp ? { ...given, to: Math.min(given.to, most) } : given;
  const choices = `The ${noun}s run from ${least} to ${most}.`;
  for (const end of ['from', 'to'] as const) {
    if (fits(clip[end], unit, timeline)) continue;
    const fault = `The clip ${quote(clip.name)} ${end === 'from' ? 'starts' : 'ends'} at ${noun} ${clip[end]}.`;
    const clampHint = end === 'to' && clip.to > most ? ' To end it at the last key, clamp it.' : '';
    throw new InputError(
      'RANGE_OUTSIDE_SET',
      `${fault} ${choices}${unitHint(request, timeline)}${clampHint}`,
      {
        field: [end],
      },
    );
  }
  if (clip.from > clip.to) {
    const fault = `The clip ${quote(clip.name)} ends at ${noun} ${clip.to}, before it starts at ${clip.from}.`;
    throw new InputError('RANGE_REVERSED', `${fault} ${choices}`, { field: ['to'] });
  }
  const tickOf = (value: number): number => (unit === 'TICK' ? value : timeAt(timeline, value - least));
  return { fromTick: tickOf(clip.from), toTick: tickOf(clip.to) };
}

/** About ranges that can be cut, but perhaps not as their author meant. */
export function rangeWarnings(request: Request, timeline: Uint32Array): Diagnostic[] {
  const { clips, unit } = request;
  const [, most] = boundsOf(unit, timeline);
  const warnings = clips
    .filter(({ to }) => to > most)
    .map(({ name, to }): Diagnostic => {
      const message = `The clip ${quote(name)} ends at the last ${unit.toLowerCase()}, ${most}, and not at ${to}.`;
      return { severity: 'WARNING', code: 'X_CLAMPED', message: message + unitHint(request, timeline) };
    });
  const step = usualStep([timeline]);
  if (unit === 'TICK' && step >= WIDE_STEP && clips.every(({ to }) => to > 0 && to <= timeline.length)) {
    const message = `Keys lie ${step} ticks apart, so these clips hold almost no motion. If the numbers count keys, choose frames or keys as their unit.`;
    warnings.push({ severity: 'WARNING', code: 'X_DOUBTFUL_UNIT', message });
  }
  return warnings;
}

/** Ticks start at 0 even where the first key comes later, since that key holds until then. */
function boundsOf(unit: Unit, timeline: Uint32Array): [least: number, most: number] {
  if (unit === 'TICK') return [0, timeAt(timeline, timeline.length - 1)];
  return unit === 'KEY' ? [1, timeline.length] : [0, timeline.length - 1];
}

function fits(value: number, unit: Unit, timeline: Uint32Array): boolean {
  const [least, most] = boundsOf(unit, timeline);
  return Number.isInteger(value) && value >= least && value <= most;
}

/** Judged by the whole list. Small numbers fit as ticks in any file, so where keys lie apart those come last. */
function unitHint({ clips, unit }: Request, timeline: Uint32Array): string {
  const isWide = usualStep([timeline]) > 1;
  const units: Unit[] = isWide ? ['FRAME', 'KEY', 'TICK'] : ['TICK', 'FRAME', 'KEY'];
  const startsAtZero = clips.some(({ from }) => from === 0);
  const suits = (other: Unit): boolean => {
    // Lists from 0 often name the frame after the last.
    const slack = startsAtZero && unit === 'KEY' && other !== 'KEY' ? 1 : 0;
    return clips.every(
      ({ from, to }) =>
        fits(from, other, timeline) && (fits(to, other, timeline) || fits(to - slack, other, timeline)),
    );
  };
  const likely = units.find((other) => other !== unit && suits(other));
  const isBarelyPast = !startsAtZero && clips.every(({ to }) => to <= timeline.length + 1);
  if (!likely || (likely === 'TICK' && isWide && isBarelyPast)) return '';
  const noun = likely.toLowerCase();
  return ` If these numbers are ${noun}s (${boundsOf(likely, timeline).join(' to ')}), choose that unit.`;
}
