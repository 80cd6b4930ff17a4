import { findCollection, type Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { byKey, keyOf, type Part, type PartDifference } from './part.js';
import { changesOf, inStoringOrder, isIdentical, partsHeldBy, typeOf } from './parts.js';

function differenceOf(db: Db, like: Part, before: unknown, after: unknown): PartDifference[] {
  const difference = typeOf(like).compare(db, like, before, after);
  return difference ? [{ type: like.type, ...difference }] : [];
}

/** What each of a mod's parts changes, as its maker saw it. */
export function differencesMadeBy(db: Db, mod: Collection, parts = changesOf(db, mod)): PartDifference[] {
  return parts.flatMap((part) => differenceOf(db, part, ...typeOf(part).asMade(db, mod, part)));
}

/** How two collections of one game differ. A mod and its game differ by the mod's list of changes. */
export function differencesBetween(db: Db, from: Collection, to: Collection): PartDifference[] {
  if (to.base === from.name) return differencesMadeBy(db, to);
  if (from.base === to.name)
    return changesOf(db, from).flatMap((part) => {
      const [games, own] = typeOf(part).asMade(db, from, part);
      return differenceOf(db, part, own, games);
    });

  const partsIn = (collection: Collection): Map<string, Part> => {
    const game = collection.base && from.base !== to.base ? findCollection(db, collection.base) : null;
    const inherited = game ? partsHeldBy(db, game).filter(({ type }) => type !== 'value') : [];
    return byKey([
      ...inherited,
      ...(collection.base ? changesOf(db, collection) : partsHeldBy(db, collection)),
    ]);
  };
  const [was, is] = [partsIn(from), partsIn(to)];
  return [...new Map([...was, ...is]).values()].sort(inStoringOrder).flatMap((like) => {
    const [before, after] = [was.get(keyOf(like)), is.get(keyOf(like))];
    if (isIdentical(before, after)) return [];
    const type = typeOf(like);
    return differenceOf(db, like, type.viewOf(db, from, before, like), type.viewOf(db, to, after, like));
  });
}

/** For two mods of one game, the scenes and files that both change. */
export function changedByBoth(db: Db, a: Collection, b: Collection): string[] {
  if (!a.base || a.base !== b.base || a.name === b.name) return [];
  const theirs = byKey(changesOf(db, b));
  const shared = changesOf(db, a).filter((part) => part.type !== 'value' && theirs.has(keyOf(part)));
  return differencesMadeBy(db, a, shared.toReversed()).map(({ name }) => name);
}
