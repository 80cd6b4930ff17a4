// What comes in is merged, never laid over: only what its user changed in it since we last saw it is applied.
import { gxtFile } from '../../kinds/gxt.js';
import { findAsset, SCENE_KIND, type Asset, type OwnFile } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import type { Db } from '../db/store.js';
import { ownValueOf } from '../history/values.js';
import { keyOf, type Part, type PartStep } from '../mods/part.js';
import { isIdentical, isSamePart, mergePart, partAt, storeParts } from '../mods/parts.js';
import { valuePartOf } from '../mods/value-parts.js';
import type { ImportRun } from './import-run.js';

/** One part, as some files have it. */
export interface Arrival {
  /** Undefined where they no longer have it. */
  incoming: Part | undefined;
  /** As they had it when the catalog last read or wrote them. Undefined if they did not, or it never has. */
  earlier: Part | undefined;
  /** Where each of its files came from, by name. */
  labels: Map<string, string>;
}

export function assetKindOf(part: Part): string | undefined {
  if (part.type === 'value') return undefined;
  return part.type === 'file' ? part.assetKind : part.type === 'text' ? gxtFile.assetKind : SCENE_KIND;
}

function assetOf(db: Db, collection: Collection, part: Part): Asset | undefined {
  const kind = assetKindOf(part);
  return kind === undefined ? undefined : findAsset(db, collection.name, kind, part.name);
}

function heldVersionOf(db: Db, collection: Collection, like: Part): Part | undefined {
  if (like.type !== 'value') return partAt(db, assetOf(db, collection, like));
  return valuePartOf(like.field, like.name, ownValueOf(db, collection, like.field, like.name));
}

export function isUnchanged(db: Db, collection: Collection, { incoming, earlier }: Arrival): boolean {
  return isSamePart(db, collection, incoming, earlier);
}

/** Where the files came from that differ from those that the collection holds. */
function labelsDiffering({ incoming, labels }: Arrival, held: Part | undefined): string[] {
  if (incoming?.type !== 'scene' || held?.type !== 'scene') return [...labels.values()];
  const isHeld = ({ sha256 }: OwnFile): boolean => held.files.some((own) => own.sha256 === sha256);
  const differing = incoming.files.flatMap((file) => (isHeld(file) ? [] : (labels.get(file.name) ?? [])));
  return differing.length > 0 ? differing : [...labels.values()].slice(0, 1);
}

function reportLeft(
  run: ImportRun,
  collection: Collection,
  like: Part,
  held: Part | undefined,
  labels: string[],
): void {
  if (held || like.type !== 'scene' || collection.base) return void run.editsKept.push(...labels);
  const message = `This file was imported before, and "${collection.name}/${like.name}" has since been deleted or renamed. To get the scene back, undo that change.`;
  run.warn(labels[0], 'SCENE_WAS_REMOVED', message);
}

/** `takesUnchanged` tells the arrivals that replace what the collection has, though nobody changed them. */
export function receive(
  run: ImportRun,
  collection: Collection,
  arrivals: readonly Arrival[],
  takesUnchanged = run.options.overwriteEdits,
): void {
  const { tx, merger } = run;
  const steps = arrivals.flatMap((arrival): PartStep[] => {
    const { incoming, earlier } = arrival;
    const like = incoming ?? earlier;
    const before = like && heldVersionOf(tx, collection, like);
    if (!like || isIdentical(before, incoming)) return [];
    const isNew = !earlier && !before;
    const isLeft =
      !isNew && isUnchanged(tx, collection, arrival) && !isSamePart(tx, collection, before, incoming);
    if (isLeft && takesUnchanged) {
      const message = `This replaces later changes to "${like.name}" in "${collection.name}". Undoing the import brings them back.`;
      run.warn(labelsDiffering(arrival, before)[0], 'EDIT_REPLACED', message);
      return [{ kind: 'IMPORT', before, after: incoming }];
    }
    if (isLeft && earlier) reportLeft(run, collection, like, before, labelsDiffering(arrival, before));
    const after = mergePart(tx, collection, merger, { base: earlier, a: before, b: incoming });
    return [{ kind: after === incoming ? 'IMPORT' : 'MERGE', before, after }];
  });
  for (const { id } of storeParts(tx, collection, steps)) run.changedIds.add(id);
  for (const { before, after } of steps) {
    const like = after ?? before;
    if (like?.type === 'value' && !isIdentical(before, after)) run.changedIds.add(keyOf(like));
  }

  run.collections.add(collection.name);
  for (const { incoming, labels } of arrivals) {
    const asset = incoming && assetOf(tx, collection, incoming);
    if (asset && !asset.deleted) run.assets.set(asset.id, labels);
    if (incoming?.type === 'text') run.textFiles.add(`${collection.name}/${incoming.name}.gxt`);
  }
}
