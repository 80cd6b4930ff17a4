import { groupBy } from '../../core/group-by.js';

/** Undefined for an item of which it says nothing. */
export type Key<T> = (item: T) => string | undefined;

export interface MatchRules<T> {
  /** What may tell which item of the base an item was, the surest first. */
  keys: Key<T>[];
  /** Items that no key tells are one if they agree in this, and stand between the same neighbours. */
  inPlace?: Key<T>;
}

export interface Match<T> {
  was: T;
  /** It is a guess if another item in that place could as well have been the one. */
  by: 'key' | 'place' | 'guess';
}

/** Pairs each of `few` with one of `many`, in order, and as near as can be. */
function nearest(few: number[], many: number[], distance: (x: number, y: number) => number): number[] {
  let at = 0;
  return few.map((index, done) => {
    const from = (place: number): number => distance(index, many[place] as number);
    while (many.length - at > few.length - done && from(at + 1) < from(at)) at++;
    return many[at++] as number;
  });
}

/** Which item of `before` each item of `after` was. Nothing for a new one. */
export function matchItems<T>(
  before: readonly T[],
  after: readonly T[],
  { keys, inPlace }: MatchRules<T>,
): (Match<T> | undefined)[] {
  const matches = after.map((): Match<T> | undefined => undefined);
  const [olds, news] = [new Map<number, number>(), new Map<number, number>()];
  const growth = after.length - before.length;
  // From the start of the list, and from its end.
  const distance = (old: number, now: number): number => Math.abs(now - old) + Math.abs(now - old - growth);

  const waiting = (items: readonly T[], done: Map<number, number>, key: Key<T>, placed: boolean) => {
    let neighbour = -1;
    const named = items.flatMap((item, index) => {
      neighbour = done.get(index) ?? neighbour;
      const name = done.has(index) ? undefined : key(item);
      return name === undefined ? [] : [{ index, name: placed ? `${neighbour} ${name}` : name }];
    });
    return new Map(
      groupBy(named, ({ name }) => name).map(([name, own]) => [name, own.map(({ index }) => index)]),
    );
  };

  const pass = (key: Key<T>, takes: 'even' | 'placed' | 'any', by: 'key' | 'place' = 'key'): void => {
    if (olds.size === before.length || news.size === after.length) return;
    const candidates = waiting(after, news, key, takes === 'placed');
    for (const [name, were] of waiting(before, olds, key, takes === 'placed')) {
      const are = candidates.get(name) ?? [];
      const isEven = were.length === are.length;
      if (takes === 'even' && !isEven) continue;
      const [from, to] =
        were.length <= are.length
          ? [were, nearest(were, are, distance)]
          : [nearest(are, were, (now, old) => distance(old, now)), are];
      from.forEach((old, at) => {
        const now = to[at] as number;
        olds.set(old, old);
        news.set(now, old);
        matches[now] = { was: before[old] as T, by: by === 'place' && !isEven ? 'guess' : by };
      });
    }
  };

  // Where one of several alike came or went, their neighbours tell which.
  for (const takes of ['even', 'placed', 'any'] as const) for (const key of keys) pass(key, takes);
  if (inPlace) pass(inPlace, 'placed', 'place');
  return matches;
}
