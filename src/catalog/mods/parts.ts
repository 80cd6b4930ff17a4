import { GAMES } from '../../core/game.js';
import { scenesPlaying } from '../../core/tracks.js';
import { gxtFile } from '../../kinds/gxt.js';
import type { Merger, Three } from '../../scenes/merge/three-way.js';
import { SCENE_KIND, storedFiles, type Asset } from '../contents/assets.js';
import { type Collection, requireCollection, requireGame } from '../contents/collections.js';
import { splitModPath } from '../contents/mod-paths.js';
import { ownTextAt } from '../contents/text/own-text.js';
import { revisionsBetween } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { commit, type NewRevision, type Outcome } from '../history/commit.js';
import type { Tx } from '../history/transact.js';
import { filePartOf, fileParts, pathOf } from './file-parts.js';
import { bearsOnPackedTracks, stepsOfPackedTracks } from './packed-tracks.js';
import { keyOf, partsToJson, type Part, type PartStep, type PartType } from './part.js';
import { scenePartOf, sceneParts } from './scene-parts.js';
import { textPartOf, textParts } from './text-parts.js';
import { valueParts } from './value-parts.js';

/** In the order of storing: what scenes are checked against comes first. */
export const PART_TYPES = { value: valueParts, file: fileParts, text: textParts, scene: sceneParts } as const;

export function typeOf({ type }: Part): PartType<Part, unknown> {
  return PART_TYPES[type];
}

const TYPE_ORDER = Object.keys(PART_TYPES);

export function inStoringOrder(a: Part, b: Part): number {
  return TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type) || (keyOf(a) < keyOf(b) ? -1 : 1);
}

/** All that a collection holds itself. */
export function partsHeldBy(db: Db, collection: Collection): Part[] {
  return Object.values(PART_TYPES).flatMap((type): Part[] => type.heldBy(db, collection));
}

/**
 * The one list of what a mod changes. Comparing, merging, the source and the installable mod all read it. For a game's
 * own collection, it is what was edited there.
 */
export function changesOf(db: Db, collection: Collection): Part[] {
  const parts = collection.base
    ? partsHeldBy(db, collection)
    : Object.values(PART_TYPES).flatMap((type): Part[] => type.editedIn(db, collection));
  return parts.filter((part) => signatureOf(db, collection, part) !== null).sort(inStoringOrder);
}

export function signatureOf(db: Db, collection: Collection, part: Part | undefined): string | null {
  return part ? typeOf(part).signatureOf(db, collection, part) : null;
}

export function isIdentical(a: Part | undefined, b: Part | undefined): boolean {
  return a === b || partsToJson(a) === partsToJson(b);
}

/** Whether two versions of a part make the same changes. */
export function isSamePart(
  db: Db,
  collection: Collection,
  a: Part | undefined,
  b: Part | undefined,
): boolean {
  return isIdentical(a, b) || signatureOf(db, collection, a) === signatureOf(db, collection, b);
}

/** What an asset held at a revision. */
export function partAt(db: Db, asset: Asset | undefined, number = asset?.revision ?? 0): Part | undefined {
  const [revision] = asset ? revisionsBetween(db, asset.id, number, number) : [];
  if (!asset || !revision) return undefined;
  const { name, hidesGame, linesDigest } = revision;
  if (asset.kind === gxtFile.assetKind) return textPartOf(name, ownTextAt(db, revision, linesDigest));
  const files = storedFiles(db, asset.id, number);
  if (asset.kind === SCENE_KIND) return scenePartOf(name, files, hidesGame);
  return files[0] && filePartOf(asset.kind, name, files[0]);
}

/** The one merge, for two mods, an import and undoing. Side A is what the collection has. */
export function mergePart(
  tx: Db,
  collection: Collection,
  merger: Merger,
  sides: Three<Part | undefined>,
): Part | undefined {
  const { base, a, b } = sides;
  const like = a ?? b ?? base;
  const isSame = (x?: Part, y?: Part): boolean => isSamePart(tx, collection, x, y);
  if (!like || isIdentical(base, b)) return a;
  // A game's file is kept byte for byte, even where only its padding is new. So is a mod's first copy.
  if (isIdentical(base, a) && (!collection.base || !a)) return b;
  if (isSame(base, b) || isSame(a, b)) return a;
  // A part that was settled with a changed game makes the same changes, but must not get its old base back.
  const isSettled = a && collection.base && typeOf(like).settle && !isIdentical(base, a);
  if (b && isSame(base, a) && !isSettled) return b;
  return typeOf(like).merge(tx, collection, merger, sides, like);
}

/** Stores each step that changes something. */
export function storeParts(tx: Tx, collection: Collection, steps: readonly PartStep[]): Outcome[] {
  const outcomes = storeSteps(tx, collection, steps);
  const touchesPacks = steps.some(
    ({ before, after }) =>
      !isIdentical(before, after) && bearsOnPackedTracks(collection, (after ?? before) as Part),
  );
  return touchesPacks
    ? [...outcomes, ...storeSteps(tx, collection, stepsOfPackedTracks(tx, collection))]
    : outcomes;
}

function storeSteps(tx: Tx, collection: Collection, steps: Iterable<PartStep>): Outcome[] {
  const revisions: (() => NewRevision | undefined)[] = [];
  for (const step of steps) {
    const like = step.after ?? step.before;
    if (!like || isIdentical(step.before, step.after)) continue;
    const store = (): NewRevision | undefined =>
      typeOf(like).store(tx, requireCollection(tx, collection.name), step, like);
    // Scenes are checked against the values as they will be.
    if (like.type === 'value') store();
    else revisions.push(store);
  }
  return commit(
    tx,
    (function* () {
      for (const store of revisions) yield store() as NewRevision;
    })(),
  );
}

/** Whether the game would load anything of it. */
export function isInstallable(collection: Collection, part: Part): boolean {
  if (part.type !== 'file') return part.type !== 'value';
  const { area, below } = splitModPath(pathOf(part));
  return area === 'track'
    ? scenesPlaying(GAMES[requireGame(collection)].tracks, below.toLowerCase()).length > 0
    : area !== 'source';
}
