import type { Merger } from '../../scenes/merge/three-way.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { settleFonts } from './font-changes.js';
import { byKey, keyOf, type Part, type PartStep } from './part.js';
import { changesOf, inStoringOrder, mergePart, partsHeldBy } from './parts.js';
import { settleRivalScenes } from './rival-scenes.js';
import { settleHiddenLines, settleRivalFxts } from './rival-words.js';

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
  settleRivalScenes(tx, merger, merged, { a, b }, { a: inA, b: inB });
  settleRivalFxts(tx, merger, merged, lists);
  settleHiddenLines(tx, merger, merged, { a, b }, lists);
  settleFonts(tx, merger, merged, { a, b }, lists);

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
