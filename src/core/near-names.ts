import { distance } from 'fastest-levenshtein';

const MOST_NEAR_NAMES = 8;

/** Names that hold `name` or are a typing slip away from it, the nearest first. */
export function namesNear(name: string, names: readonly string[]): string[] {
  const wanted = name.toLowerCase().replace(/\.\w{3}$/, '');
  const tolerance = Math.max(1, Math.floor(wanted.length / 3));
  return names
    .map((other) => ({ other, apart: distance(other, wanted) }))
    .filter(({ other, apart }) => apart <= tolerance || other.includes(wanted))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, MOST_NEAR_NAMES)
    .map(({ other }) => other);
}

/** A sentence to end a message with, or nothing. */
export function nearNamesInWords(name: string, names: readonly string[]): string {
  const near = namesNear(name, names);
  return near.length > 0 ? ` Near names: ${near.join(', ')}.` : '';
}
