import type { Diagnostic } from '../../core/diagnostic.js';
import { pairBy } from '../compare/pairing.js';

export type Side = 'A' | 'B';

export interface Three<T> {
  base: T;
  a: T;
  b: T;
}

/** One thing that both sides changed, each in its own way. Null stands for "not there". */
export interface Conflict extends Three<string | null> {
  /** The same in every merge of the same two, so that a choice can name it. */
  id: string;
  /** A scene or a file. */
  within: string;
  subject: string;
  /** The side that was taken, if one was chosen. */
  choice?: Side;
}

export function mapThree<T, U>(
  { base, a, b }: Three<T>,
  map: (value: T, side: keyof Three<T>) => U,
): Three<U> {
  return { base: map(base, 'base'), a: map(a, 'a'), b: map(b, 'b') };
}

/** The side that changed, if only one did or both agree. */
export function onlyChange<T>(
  { base, a, b }: Three<T>,
  same: (x: T, y: T) => boolean,
): { value: T } | undefined {
  if (same(base, b) || same(a, b)) return { value: a };
  return same(base, a) ? { value: b } : undefined;
}

/** Gathers the conflicts of one merge, and settles those for which there is a choice. */
export class Merger {
  readonly conflicts: Conflict[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly ids = new Set<string>();
  /** The scene or file being merged. */
  within = '';

  constructor(private readonly choose: (id: string) => Side | undefined = () => undefined) {}

  /** With no choice it goes on with A, so that every conflict is found. */
  conflict(subject: string, shown: Three<string | null>): 'a' | 'b' {
    const { within } = this;
    let id = `${within}: ${subject}`;
    for (let number = 2; this.ids.has(id); number++) id = `${within}: ${subject} (${number})`;
    this.ids.add(id);
    const choice = this.choose(id);
    this.conflicts.push({ id, within, subject, ...shown, choice });
    return choice === 'B' ? 'b' : 'a';
  }

  /** Undefined is a side that lacks it. Two values are the same if they show the same, unless `same` says. */
  settle<T>(
    subject: string,
    sides: Three<T | undefined>,
    show: (value: T) => string,
    same = (x: T, y: T) => show(x) === show(y),
  ): T | undefined {
    const clear = onlyChange(sides, (x, y) => (x === undefined || y === undefined ? x === y : same(x, y)));
    return clear
      ? clear.value
      : sides[
          this.conflict(
            subject,
            mapThree(sides, (value) => (value === undefined ? null : show(value))),
          )
        ];
  }
}

export interface ListRules<T> {
  /** Tried in turn to tell which item of the base an item was. */
  keys: ((item: T) => string)[];
  /** Two additions with one identity are one item. */
  identity(item: T): string;
  /** The base is undefined for an item that both added, and a side that removed it. */
  merge(sides: Three<T | undefined>): T | undefined;
}

/** In A's order, with each item that only B has after the one that it follows there. */
export function mergeLists<T extends object>({ base, a, b }: Three<readonly T[]>, rules: ListRules<T>): T[] {
  const [inA, inB] = [pairBy(base, a, ...rules.keys), pairBy(base, b, ...rules.keys)];
  const [baseOfA, baseOfB] = [inA, inB].map(
    ({ pairs }) => new Map(pairs.map(([old, item]) => [item, old])),
  ) as [Map<T, T>, Map<T, T>];
  const [bOfBase, twins] = [
    new Map(inB.pairs),
    new Map(pairBy(inA.added, inB.added, (item) => rules.identity(item)).pairs),
  ];
  const merged = a.map((item): Three<T | undefined> => {
    const old = baseOfA.get(item);
    return { base: old, a: item, b: old ? bOfBase.get(old) : twins.get(item) };
  });
  const placed = new Map(merged.map((sides) => [sides.b, sides]));
  let at = 0;
  for (const item of b) {
    const known = placed.get(item);
    if (known) at = merged.indexOf(known) + 1;
    else {
      while (merged[at] && !merged[at]?.b && !merged[at]?.base) at++;
      merged.splice(at++, 0, { base: baseOfB.get(item), a: undefined, b: item });
    }
  }
  return merged.flatMap((sides) => rules.merge(sides) ?? []);
}
