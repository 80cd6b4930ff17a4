import { groupBy } from '../core/group-by.js';
import type { Difference, DifferenceOf } from '../scenes/compare/difference.js';
import { clock } from './clock.js';
import { describeDifferences } from './differences.js';

export interface ListedChange {
  mission: string | null;
  scene: string | null;
  sceneTimeMs: number | null;
  text: string;
}

const seconds = (ms: number): string => `${Number((Math.abs(ms) / 1000).toFixed(3))} s`;

const quoted = (raw: string): string => `"${raw.replace(/^~z~/, '').replaceAll('~n~', ' ')}"`;

export function lineChangeInWords({ before, after }: DifferenceOf<'text'>, language: string): string {
  const where = language === 'american' ? '' : ` (${language})`;
  if (after === null) return `${quoted(before)} is taken out${where}`;
  return before === null
    ? `${quoted(after)} is new${where}`
    : `${quoted(before)} is now ${quoted(after)}${where}`;
}

function subtitleChangeInWords(
  { before, after }: DifferenceOf<'subtitle'>,
  nameOf: (key: string) => string,
): string {
  if (before === null) return `${nameOf(after.key)} is shown for ${seconds(after.durationMs)}`;
  if (after === null) return `${nameOf(before.key)} is no longer shown`;
  const shift = after.startMs - before.startMs;
  const changes = [
    before.key !== after.key && `takes the place of ${nameOf(before.key)}`,
    shift !== 0 && `starts ${seconds(shift)} ${shift > 0 ? 'later' : 'earlier'}`,
    before.durationMs !== after.durationMs &&
      `lasts ${seconds(after.durationMs)} instead of ${seconds(before.durationMs)}`,
  ];
  return `${nameOf(after.key)} ${changes.filter(Boolean).join(' and ')}`;
}

export const NEW_TRACK = 'the scene has a new track';

export function trackChangesInWords(differences: readonly Difference[]): string[] {
  return differences.flatMap((own) =>
    own.record !== 'file' ? [] : own.after === null ? 'the new track is taken out' : NEW_TRACK,
  );
}

/** A viewer sees no keys, so they are told as one stretch of time. */
function cameraChangeInWords(differences: readonly Difference[]): { text: string; sceneTimeMs: number }[] {
  const times = differences
    .flatMap((own) => (own.record === 'cameraKey' ? [own.before, own.after] : []))
    .flatMap((key) => (key ? [Math.round(key.seconds * 1000)] : []))
    .sort((a, b) => a - b);
  const [first, last] = [times[0], times.at(-1)];
  if (first === undefined || last === undefined) return [];
  const [from, to] = [clock(first, 1), clock(last, 1)];
  return [
    {
      text: `the camera is changed ${from === to ? `at ${from}` : `from ${from} to ${to}`}`,
      sceneTimeMs: first,
    },
  ];
}

/** `wordsOf` gives what a key says, if that is known. */
export function sceneChangesInWords(
  kind: 'ADDED' | 'REMOVED' | 'CHANGED',
  differences: readonly Difference[],
  wordsOf: (key: string) => string | null,
): { text: string; sceneTimeMs?: number; key?: string }[] {
  if (kind !== 'CHANGED') return [{ text: kind === 'ADDED' ? 'the scene is new' : 'the scene is taken out' }];
  const nameOf = (key: string): string => {
    const words = wordsOf(key);
    return words ? quoted(words.replace(/\s+/g, ' ')) : `the line ${key}`;
  };
  return [
    ...describeDifferences(
      differences.filter(({ record }) => record !== 'subtitle' && record !== 'cameraKey'),
      1,
    ).map((text) => ({
      text,
    })),
    ...cameraChangeInWords(differences),
    ...differences.flatMap((difference) => {
      if (difference.record !== 'subtitle') return [];
      const { key, sceneTimeMs } = difference.after ?? difference.before;
      return [{ text: subtitleChangeInWords(difference, nameOf), sceneTimeMs, key }];
    }),
  ];
}

/** For Notepad. */
export function printChangeList(name: string, changes: readonly ListedChange[]): string {
  const headingOf = ({ mission, scene }: ListedChange): string =>
    mission ?? (scene ? 'Scenes of no known mission' : 'Other changes');
  const sections = groupBy(changes, headingOf).flatMap(([heading, own]) => [
    '',
    heading,
    ...own.map(({ scene, sceneTimeMs, text }) => {
      const place = [scene, sceneTimeMs === null ? null : clock(sceneTimeMs)].filter(Boolean).join(', ');
      return `  ${place ? `${place}: ` : ''}${text}`;
    }),
  ]);
  const lines = [`What ${name} changes`, ...(changes.length > 0 ? sections : ['', 'Nothing yet.']), ''];
  return `\uFEFF${lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\r\n')}`;
}
