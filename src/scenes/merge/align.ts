import { type Key, type MatchRules, matchItems } from './match.js';
import { type Three, type Versions, whole } from './three-way.js';

export interface ListRules<T> extends MatchRules<T> {
  /** Two additions with one identity are one item. Those with none are one if alike, and in one place. */
  identity?: Key<T>;
  /** Orders what the two sides add in one place. A's comes first otherwise. */
  rank?(item: T): number | undefined;
  /** Asked when each side has put the items in an order of its own. */
  whoseOrder(): 'a' | 'b';
}

/** `index` is in the base, or -1. */
type Numbered<T> = Versions<T> & { index: number };

/** For each item, the index of the last one before it that all three have. */
function placesOf<T>(list: Numbered<T>[]): Map<Numbered<T>, number> {
  let place = -1;
  return new Map(list.map((item) => [item, (place = whole(item) ? item.index : place)]));
}

/** Makes one of what both added. Gives those of them that stand in different places. */
function joinTwins<T>(a: Numbered<T>[], b: Numbered<T>[], rules: ListRules<T>): Set<Numbered<T>> {
  const places = new Map([...placesOf(a), ...placesOf(b)]);
  const added = (list: Numbered<T>[]): Numbered<T>[] => list.filter(({ base }) => !base);
  const identity = (item: Numbered<T>): string => {
    const own = (item.a ?? item.b) as T;
    return rules.identity?.(own) ?? `${places.get(item)} ${rules.keys[0]?.(own)}`;
  };
  const alike = (item: Numbered<T>): string =>
    `${identity(item)} ${rules.keys[0]?.((item.a ?? item.b) as T)}`;
  const ofB = added(b);
  const twins = matchItems(added(a), ofB, { keys: [alike, identity] });
  const apart = new Set<Numbered<T>>();
  const indexes = new Map(b.map((item, index) => [item, index]));
  ofB.forEach((item, at) => {
    const twin = twins[at]?.was;
    if (!twin) return;
    twin.b = item.b;
    b[indexes.get(item) as number] = twin;
    if (places.get(twin) !== places.get(item)) apart.add(twin);
  });
  return apart;
}

/** The items that follow each of `shared` in a list, and under undefined those before any. */
function runsOf<T>(list: T[], isShared: (item: T) => boolean): Map<T | undefined, T[]> {
  let run: T[] = [];
  const runs = new Map<T | undefined, T[]>([[undefined, run]]);
  for (const item of list) {
    if (isShared(item)) runs.set(item, (run = []));
    else run.push(item);
  }
  return runs;
}

/**
 * Lines three lists up: each item that A or B has, with what it is on every side. They come in the order of the side
 * that changed the order, and what one side alone has follows what it follows there.
 */
export function alignLists<T extends object>(sides: Three<readonly T[]>, rules: ListRules<T>): Versions<T>[] {
  const ofBase = new Map(
    sides.base.map((base, index): [T, Numbered<T>] => [base, { base, a: undefined, b: undefined, index }]),
  );
  const listOf = (side: 'a' | 'b'): Numbered<T>[] =>
    matchItems(sides.base, sides[side], rules).map((match, at) => {
      const item = (match && ofBase.get(match.was)) ?? {
        base: undefined,
        a: undefined,
        b: undefined,
        index: -1,
      };
      item[side] = sides[side][at];
      return item;
    });
  const [a, b] = [listOf('a'), listOf('b')];
  const apart = joinTwins(a, b, rules);

  const orderOf = (list: Numbered<T>[]): string =>
    list.flatMap((item) => (whole(item) ? item.index : [])).join();
  const [old, ofA, ofB] = [[...ofBase.values()], a, b].map(orderOf);
  const leader = ofB === old || ofB === ofA ? 'a' : ofA === old ? 'b' : rules.whoseOrder();

  const goesFirst = (fromB: Numbered<T>, fromA: Numbered<T>): boolean =>
    fromA.base && fromB.base
      ? fromB.index < fromA.index
      : (rules.rank?.(fromB.b as T) ?? NaN) < (rules.rank?.(fromA.a as T) ?? NaN);
  const isShared = (item: Numbered<T>): boolean => Boolean(item.a && item.b) && !apart.has(item);
  const runs = {
    a: runsOf(a, isShared),
    b: runsOf(
      b.filter((item) => !apart.has(item)),
      isShared,
    ),
  };
  return [...runs[leader].keys()].flatMap((shared) => {
    const merged = shared ? [shared] : [];
    const waiting = (runs.b.get(shared) ?? []).toReversed();
    for (const item of runs.a.get(shared) ?? []) {
      while (waiting.length > 0 && goesFirst(waiting.at(-1) as Numbered<T>, item))
        merged.push(waiting.pop() as Numbered<T>);
      merged.push(item);
    }
    return [...merged, ...waiting.reverse()].map(({ base, a, b }) => ({ base, a, b }));
  });
}
