export interface Pairing<T> {
  pairs: [before: T, after: T][];
  removed: T[];
  added: T[];
}

/** Pairs items of two lists by each key in turn; what one key leaves over, the next may pair. */
export function pairBy<T>(
  before: readonly T[],
  after: readonly T[],
  ...keys: ((item: T) => string)[]
): Pairing<T> {
  const pairing: Pairing<T> = { pairs: [], removed: [...before], added: [...after] };
  for (const keyOf of keys) {
    const waiting = new Map<string, T[]>();
    for (const item of pairing.added.toReversed()) {
      const alike = waiting.get(keyOf(item)) ?? [];
      alike.push(item);
      waiting.set(keyOf(item), alike);
    }
    const taken = new Set<T>();
    pairing.removed = pairing.removed.filter((item) => {
      const partner = waiting.get(keyOf(item))?.pop();
      if (partner === undefined) return true;
      pairing.pairs.push([item, partner]);
      taken.add(partner);
      return false;
    });
    pairing.added = pairing.added.filter((item) => !taken.has(item));
  }
  return pairing;
}
