/** A tenth of a unit is finer than a screen shows, and keeps pages small. */
export const tenths = (value: number): number => Math.round(value * 10) / 10;

/** Plots along time are laid out in percent, so that they fill any width while their text keeps its size. */
export function percent(value: number, whole: number): string {
  const share = whole > 0 ? Math.min(1, Math.max(0, value / whole)) : 0;
  return `${Math.round(share * 10_000) / 100}%`;
}

export function extent(values: readonly number[]): [least: number, greatest: number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}
