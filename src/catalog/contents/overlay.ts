// Which files a collection holds or inherits. A mod is a layer over its game.
import { stockCollectionsOf } from '../../core/collection-names.js';
import { groupBy } from '../../core/group-by.js';
import type { Collection } from '../../generated/prisma/client.js';
import { filesHeldBy, filesHeldUnderNames } from '../db/sql/assets.js';
import type { Db } from '../db/store.js';
import { SCENE_KIND, type OwnFile } from './assets.js';

export interface HeldFile extends OwnFile {
  assetId: number;
  assetName: string;
  collection: string;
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
 * One statement serves all the stacks.
 */
export function overlaysOf(
  db: Db,
  stacks: readonly (readonly string[])[],
  kind: string,
  names?: readonly string[],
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
        overlay.set(slot, { ...asset, name, slot, size, sha256 });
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

/** The files that a mod's game has for a scene. None for any other collection. */
export function gameFilesOfScene(db: Db, { base }: Collection, name: string): HeldFile[] {
  return base ? [...overlayOf(db, [base], SCENE_KIND, [name]).values()] : [];
}
