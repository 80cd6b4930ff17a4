import { standaloneKindOf } from '../../kinds/index.js';
import type { Merger } from '../../scenes/merge/three-way.js';
import { bytesOf, findAsset, ownFileOf, SCENE_KIND } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { filePartOf } from './file-parts.js';
import { byKey, keyOf, type FilePart, type Part, type PartStep } from './part.js';
import { changesOf, inStoringOrder, mergePart, partsHeldBy } from './parts.js';

/** Two files of one kind, such as `.fxt`, may both define a name. The one that loses gives it up. */
function settleSharedNames(
  db: Db,
  merger: Merger,
  merged: Map<string, Part | undefined>,
  sides: Record<'a' | 'b', Part[]>,
): void {
  const filesOf = (parts: Part[]): FilePart[] =>
    parts.flatMap((part) =>
      part.type === 'file' && standaloneKindOf(part.assetKind)?.entries ? [part] : [],
    );
  const entriesOf = (part: Part | undefined): Map<string, string> =>
    (part?.type === 'file' && standaloneKindOf(part.assetKind)?.entries?.of(bytesOf(db, part.file))) ||
    new Map<string, string>();

  for (const a of filesOf(sides.a)) {
    for (const b of filesOf(sides.b).filter(
      (other) => other.assetKind === a.assetKind && other.name !== a.name,
    )) {
      const theirs = entriesOf(merged.get(keyOf(b)));
      // A mod that had both files had the same rivalry before.
      const isOld = (name: string): boolean =>
        [sides.a, sides.b].some((side) =>
          [a, b].every((part) => entriesOf(byKey(side).get(keyOf(part))).has(name)),
        );
      for (const [name, value] of entriesOf(merged.get(keyOf(a)))) {
        const other = theirs.get(name) ?? value;
        if (other === value || isOld(name)) continue;
        merger.within = `${a.file.name} and ${b.file.name}`;
        const key = keyOf(merger.conflict(name, { base: null, a: value, b: other }) === 'a' ? b : a);
        const { assetKind, name: assetName, file } = merged.get(key) as FilePart;
        const bytes = standaloneKindOf(assetKind)?.entries?.without(bytesOf(db, file), [name]) as Uint8Array;
        const rest = filePartOf(
          assetKind,
          assetName,
          ownFileOf({ name: file.name, slot: file.slot, bytes }, { path: file.path }),
        );
        merged.set(key, entriesOf(rest).size > 0 ? rest : undefined);
      }
    }
  }
}

/** What turns `into` into the merge of two mods. It is one of them, or holds nothing. */
export function stepsOfMerge(
  tx: Db,
  merger: Merger,
  a: Collection,
  b: Collection,
  into: Collection,
): PartStep[] {
  const lists = { a: changesOf(tx, a), b: changesOf(tx, b) };
  const [inA, inB, held] = [lists.a, lists.b, partsHeldBy(tx, into)].map(byKey) as [
    Map<string, Part>,
    Map<string, Part>,
    Map<string, Part>,
  ];
  const keys = [...new Map([...inA, ...inB]).values()].sort(inStoringOrder).map(keyOf);
  const merged = new Map(
    keys.map((key) => [key, mergePart(tx, a, merger, { base: undefined, a: inA.get(key), b: inB.get(key) })]),
  );
  settleSharedNames(tx, merger, merged, lists);

  return Array.from(merged, ([key, after]): PartStep => {
    const sides = [inA.get(key), inB.get(key)];
    const origin =
      after?.type === 'scene' &&
      findAsset(tx, (sides[0] && after !== sides[1] ? a : b).name, SCENE_KIND, after.name);
    return {
      kind: 'MERGE',
      parent: origin ? { assetId: origin.id, number: origin.revision } : undefined,
      before: held.get(key),
      after,
      // Only a fault that neither side had is the merge's own.
      baselines: sides.includes(after) ? undefined : sides,
    };
  });
}
