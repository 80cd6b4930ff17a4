import type { TimecycLayout } from '../../core/game-maps.js';
import type { Light, Rgb } from '../../formats/map/timecyc.js';

export interface Conditions {
  /** From 0 up to 24. */
  hour: number;
  weather: number;
  /** Counted from 1, and 0 for none. */
  extraColour: number;
}

export const NOON = 12;

/** For a game whose `timecyc.dat` cannot be had. */
export const PLAIN_LIGHT: Light = {
  ambient: [90, 90, 90],
  actorAmbient: [200, 200, 200],
  sunlight: [0, 0, 0],
  skyTop: [90, 140, 200],
  skyBottom: [180, 200, 220],
  filter: [1, 1, 1],
  farClip: 800,
  fogStart: 100,
};

function mixed(from: Light, to: Light, share: number): Light {
  const between = (a: number, b: number): number => a + (b - a) * share;
  const rgb = (key: Exclude<keyof Light, 'farClip' | 'fogStart'>): Rgb =>
    from[key].map((level, channel) => between(level, to[key][channel] ?? 0)) as Rgb;
  return {
    ambient: rgb('ambient'),
    actorAmbient: rgb('actorAmbient'),
    sunlight: rgb('sunlight'),
    skyTop: rgb('skyTop'),
    skyBottom: rgb('skyBottom'),
    filter: rgb('filter'),
    farClip: between(from.farClip, to.farClip),
    fogStart: between(from.fogStart, to.fogStart),
  };
}

export function extraColoursIn(
  rows: readonly Light[],
  { hours, weathers, extraColours }: TimecycLayout,
): Light[] {
  return rows.slice(weathers.length * hours.length).slice(0, extraColours);
}

/** Undefined where the file lacks the weather. An extra colour that it lacks changes nothing. */
export function lightAt(
  rows: readonly Light[],
  layout: TimecycLayout,
  { hour, weather, extraColour }: Conditions,
): Light | undefined {
  const { hours } = layout;
  const before = hours.findLastIndex((own) => own <= hour);
  const [from, to] = [before, (before + 1) % hours.length].map((at) => rows[weather * hours.length + at]);
  const [start = 0, end = 24] = hours.slice(before);
  const usual = from && to && mixed(from, to, (hour - start) / (end - start));
  const extra = extraColoursIn(rows, layout)[extraColour - 1];
  if (!extra) return usual;
  const keepsSky = usual && extra.skyTop.every((level) => level === 0);
  return keepsSky ? { ...extra, skyTop: usual.skyTop, skyBottom: usual.skyBottom } : extra;
}

/** How much of a model's night colours shows. They fade out from 06:00 to 07:00, and in from 20:00 to 21:00. */
export const nightAt = (hour: number): number => Math.min(1, Math.max(0, 7 - hour, hour - 20));
