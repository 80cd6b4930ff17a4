import type { Gxt } from './document.js';
import type { TextLine } from './edit.js';
import { findString, type KeyId, keyIdsOf, keyNamer, stringsWithId } from './look-up.js';

/** Whether the lines of one text can be laid over the other. */
export function canCombine(a: Gxt, b: Gxt): boolean {
  return a.layout === b.layout && a.characterSize === b.characterSize;
}

export function codesIn(gxt: Gxt, { table, key }: Omit<TextLine, 'codes'>): number[] | null {
  return findString(gxt, key).find((found) => found.table.toUpperCase() === table)?.codes ?? null;
}

export function sameCodes(a: readonly number[] | null, b: readonly number[] | null): boolean {
  return a === b || (a?.length === b?.length && Boolean(a?.every((code, index) => code === b?.[index])));
}

/** The lines that turn `before` into `after`. Hashed keys are named from `knownKeys`. */
export function linesBetween(before: Gxt, after: Gxt, knownKeys: Iterable<string> = []): TextLine[] {
  if (before.tables === after.tables) return [];
  const nameOf = keyNamer(after, knownKeys);
  const byTable = (gxt: Gxt, id: KeyId): Map<string, number[]> =>
    new Map(stringsWithId(gxt, id).map(({ table, codes }) => [table.toUpperCase(), codes]));
  return [...new Set([...keyIdsOf(before), ...keyIdsOf(after)])].flatMap((id) => {
    const [old, now] = [byTable(before, id), byTable(after, id)];
    return [...new Set([...old.keys(), ...now.keys()])].flatMap((table) => {
      const codes = now.get(table) ?? null;
      return sameCodes(old.get(table) ?? null, codes) ? [] : [{ table, key: nameOf(id), codes }];
    });
  });
}
