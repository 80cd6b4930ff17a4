// Two mods can give one key words in different files. An `.fxt` that loses such a conflict gives the key up.
import { idOfKey } from '../../formats/gxt/look-up.js';
import { decodeString } from '../../formats/gxt/text.js';
import { standaloneKindOf } from '../../kinds/index.js';
import type { Merger } from '../../scenes/merge/three-way.js';
import { bytesOf, ownFileOf } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { filePartOf } from './file-parts.js';
import { byKey, keyOf, type FilePart, type Part } from './part.js';
import { namedLinesOf, textOfPart } from './text-parts.js';

type Merged = Map<string, Part | undefined>;

const fxtsIn = (parts: Part[]): FilePart[] =>
  parts.flatMap((part) => (part.type === 'file' && standaloneKindOf(part.assetKind)?.entries ? [part] : []));

const entriesOf = (db: Db, part: Part | undefined): Map<string, string> =>
  (part?.type === 'file' && standaloneKindOf(part.assetKind)?.entries?.of(bytesOf(db, part.file))) ||
  new Map<string, string>();

function giveUp(db: Db, merged: Merged, loser: FilePart, name: string): void {
  const { assetKind, name: assetName, file } = merged.get(keyOf(loser)) as FilePart;
  const bytes = standaloneKindOf(assetKind)?.entries?.without(bytesOf(db, file), [name]) as Uint8Array;
  const own = ownFileOf({ name: file.name, slot: file.slot, bytes }, { path: file.path });
  const rest = filePartOf(assetKind, assetName, own);
  merged.set(keyOf(loser), entriesOf(db, rest).size > 0 ? rest : undefined);
}

export function settleRivalFxts(
  db: Db,
  merger: Merger,
  merged: Merged,
  sides: Record<'a' | 'b', Part[]>,
): void {
  for (const a of fxtsIn(sides.a)) {
    for (const b of fxtsIn(sides.b).filter((other) => other.name !== a.name)) {
      const theirs = entriesOf(db, merged.get(keyOf(b)));
      // A mod that had both files had the same rivalry before.
      const isOld = (name: string): boolean =>
        [sides.a, sides.b].some((side) =>
          [a, b].every((part) => entriesOf(db, byKey(side).get(keyOf(part))).has(name)),
        );
      for (const [name, value] of entriesOf(db, merged.get(keyOf(a)))) {
        const other = theirs.get(name) ?? value;
        if (other === value || isOld(name)) continue;
        merger.within = `${a.file.name} and ${b.file.name}`;
        giveUp(db, merged, merger.conflict(name, { base: null, a: value, b: other }) === 'a' ? b : a, name);
      }
    }
  }
}

/** One mod's `.fxt` would hide the words that the other has changed in a GXT. */
export function settleHiddenLines(
  db: Db,
  merger: Merger,
  merged: Merged,
  mods: Record<'a' | 'b', Collection>,
  sides: Record<'a' | 'b', Part[]>,
): void {
  for (const [hiding, hidden] of [
    ['a', 'b'],
    ['b', 'a'],
  ] as const) {
    const fxts = fxtsIn(sides[hiding]);
    const hiddenBefore = new Set(fxtsIn(sides[hidden]).flatMap((part) => [...entriesOf(db, part).keys()]));
    for (const part of fxts.length > 0 ? sides[hidden] : []) {
      const gxt = part.type === 'text' && textOfPart(db, mods[hidden], part)?.gxt;
      if (!gxt) continue;
      const lines = new Map(
        namedLinesOf(db, mods[hidden], part).map(({ key, codes }) => [idOfKey(gxt, key), codes]),
      );
      for (const fxt of fxts)
        for (const [name, value] of entriesOf(db, merged.get(keyOf(fxt)))) {
          const codes = lines.get(idOfKey(gxt, name));
          const words = codes && decodeString(gxt, part.name, codes).raw;
          if (!words || words === value || hiddenBefore.has(name)) continue;
          merger.within = `${fxt.file.name} and ${part.name}.gxt`;
          const shown = { base: null, a: words, b: words, [hiding]: value };
          if (merger.conflict(name, shown) === hidden) giveUp(db, merged, fxt, name);
        }
    }
  }
}
