// The one answer to "what does this collection hold?". A mod is a layer of differences over its game.
import { groupBy } from '../../core/group-by.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import { type Scene, withFile } from '../../scenes/scene.js';
import { SCENE_KIND, type StoredFile, withBytesLoaded } from './assets.js';
import { stockCollectionsOf } from './collection-names.js';
import type { Db } from '../db/store.js';
import { filesHeldBy, filesHeldUnderNames } from '../db/sql/assets.js';

export interface HeldFile extends StoredFile {
  assetId: number;
  assetName: string;
  collection: string;
  /** Its latest revision is an import. */
  isImported: boolean;
  /** False for an IFP that belongs to no scene. */
  inScene: boolean;
}

/** By slot. */
export type Overlay = Map<string, HeldFile>;

/** A mod's collection and the one it is laid over; any other alone. */
export function layersOf({ name, base }: Pick<Collection, 'name' | 'base'>): string[] {
  return base ? [name, base] : [name];
}

/** Its layers, and then the game's other episodes, in which text and models are looked for last. The demo stands alone. */
export function searchOrderOf(collection: Collection): string[] {
  const { game, demo } = collection;
  return [...new Set([...layersOf(collection), ...(demo || !game ? [] : stockCollectionsOf(game))])];
}

/**
 * The files of one kind in each stack of collections, where a collection's file hides those of the collections after it.
 * A file that `isLeftOut` counts as not there. One statement serves all the stacks.
 */
export function overlaysOf(
  db: Db,
  stacks: readonly (readonly string[])[],
  kind: string,
  names?: readonly string[],
  isLeftOut: (file: HeldFile) => boolean = () => false,
): Overlay[] {
  const collections = [...new Set(stacks.flat())];
  const rows = names ? filesHeldUnderNames(db, collections, kind, names) : filesHeldBy(db, collections, kind);
  const byCollection = new Map(groupBy(rows, ({ collection }) => collection));
  return stacks.map((stack) => {
    const overlay: Overlay = new Map();
    for (const layer of stack.toReversed()) {
      const own = byCollection.get(layer) ?? [];
      const hidden = new Set(own.flatMap(({ hidesGame, assetName }) => (hidesGame ? [assetName] : [])));
      for (const [slot, { assetName }] of overlay) if (hidden.has(assetName)) overlay.delete(slot);
      for (const { hidesGame: _, name, slot, size, sha256, ...asset } of own) {
        if (name === null || slot === null || size === null || sha256 === null) continue;
        const file = { ...asset, name, slot, size, sha256 };
        if (!(overlay.has(slot) && isLeftOut(file))) overlay.set(slot, file);
      }
    }
    return overlay;
  });
}

export function overlayOf(
  db: Db,
  layers: readonly string[],
  kind: string,
  names?: readonly string[],
): Overlay {
  return overlaysOf(db, [layers], kind, names)[0] as Overlay;
}

/** The files of an overlay, by the name of their scene. */
export function filesByScene(overlay: Overlay): Map<string, HeldFile[]> {
  return new Map(groupBy([...overlay.values()], ({ assetName }) => assetName));
}

export interface WholeScene {
  /** As the game would play it. */
  scene: Scene;
  /** Those of its files that are the game's, not the mod's. */
  borrowed: SceneFile[];
  /** The game's scene that they are from. */
  lenderId?: number;
}

/** A mod may hold just some of a scene's files. It is exported with the game's others, so it is read with them too. */
export function withBorrowedFiles(db: Db, { base }: Collection, own: Scene): WholeScene {
  const stock = base && own.files.length > 0 ? overlayOf(db, [base], SCENE_KIND, [own.name]).values() : [];
  const lacking = [...stock].filter(({ slot }) => own.files.every((file) => file.slot !== slot));
  const borrowed = withBytesLoaded(db, lacking);
  return { scene: borrowed.reduce<Scene>(withFile, own), borrowed, lenderId: lacking[0]?.assetId };
}
