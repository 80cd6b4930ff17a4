import { InputError } from '../../core/input-error.js';

// Excel shows a number with its thousands apart, or with decimals, if its cell is so formatted.
const MILLISECONDS = /^(-?\d+|-?\d{1,3}(?:[\s']\d{3})+)(?:[.,]0{1,2})?$/;
const CLOCK = /^(?:(\d{1,3}):(?=[0-5]?\d:))?(\d{1,3}):([0-5]?\d)(?:[.,](\d{1,3}))?$/;
// A spreadsheet takes a typed 0:25 for hours and minutes, and saves it as 00:25:00.
const HOURS_AND_MINUTES = /^(?!0+:0+:)\d+:\d+:00$/;

export interface Time {
  ms: number;
  /** Half of the last digit's worth. */
  slackMs: number;
}

/** Such as 0:25.4 or 00:00:25,400. Undefined for any other text. */
export function clockTime(text: string): Time | undefined {
  const [whole, hours = '0', minutes, seconds, fraction = ''] = CLOCK.exec(text) ?? [];
  if (!whole) return undefined;
  const ms =
    ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, '0'));
  return { ms, slackMs: Math.floor(500 / 10 ** fraction.length) };
}

export function timeInCell(heading: string, cell: string): Time {
  const digits = MILLISECONDS.exec(cell)?.[1];
  if (digits) return { ms: Number(digits.replace(/[\s']/g, '')), slackMs: 0 };
  const isUnclear = HOURS_AND_MINUTES.test(cell);
  const time = isUnclear ? undefined : clockTime(cell);
  if (time) return time;
  const advice = isUnclear
    ? 'The spreadsheet seems to have read it as hours and minutes. Write minutes and seconds with a decimal, such as 0:25.0.'
    : 'Give whole milliseconds, such as 25400, or minutes and seconds, such as 0:25.4.';
  throw new InputError('BAD_ROW', `${heading} is ${JSON.stringify(cell.slice(0, 40))}. ${advice}`);
}
