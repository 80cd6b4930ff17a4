/** Gives each item at most one partner. The surest test comes first, and each is tried on all that are still single. */
export function pairUp<Item, Partner>(
  items: readonly Item[],
  partners: readonly Partner[],
  tests: readonly ((item: Item, partner: Partner) => boolean)[],
): Map<Item, Partner> {
  const pairs = new Map<Item, Partner>();
  const single = new Set(partners);
  for (const test of tests)
    for (const item of items) {
      if (pairs.has(item)) continue;
      for (const partner of single) {
        if (!test(item, partner)) continue;
        pairs.set(item, partner);
        single.delete(partner);
        break;
      }
    }
  return pairs;
}
