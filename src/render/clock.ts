const pad = (value: number, digits = 2): string => String(value).padStart(digits, '0');

/** Minutes and seconds, such as "1:05" or, with two decimals, "1:05.25". */
export function clock(timeMs: number, decimals: 0 | 1 | 2 | 3 = 0): string {
  const unitsPerSecond = 10 ** decimals;
  const units = Math.round(Math.abs(timeMs) / 10 ** (3 - decimals));
  const seconds = Math.floor(units / unitsPerSecond);
  const sign = timeMs < 0 && units > 0 ? '-' : '';
  const fraction = decimals > 0 ? `.${pad(units % unitsPerSecond, decimals)}` : '';
  return `${sign}${Math.floor(seconds / 60)}:${pad(seconds % 60)}${fraction}`;
}

/** As subtitle files write it, such as "00:01:05,250". `timeMs` is a whole number, not below 0. */
export function timestamp(timeMs: number, decimalMark: ',' | '.'): string {
  const seconds = Math.floor(timeMs / 1000);
  const fields = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return `${fields.map((field) => pad(field)).join(':')}${decimalMark}${pad(timeMs % 1000, 3)}`;
}
