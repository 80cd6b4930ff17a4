// A mod's file has a path from the mod's own folder, with forward slashes. One that lies elsewhere has a prefix, which
// no real path can have, since Windows forbids a colon in a name.
import { episodeIn, GAMES, type ModPlaces } from '../../core/game.js';
import { standaloneKindOf } from '../../kinds/index.js';
import type { OwnFile } from './assets.js';
import { gameCollectionOf, type Collection } from './collections.js';

export const ELSEWHERE = {
  /** In the installable mod, but outside the mod's own folder, as a readme is. */
  release: ':release/',
  /** In the source's folder alone, as a licence is. */
  source: ':source/',
  /** An entry of the cutscene archive. */
  archive: ':archive/',
  /** A scene's track that is shipped in a pack, or not at all. */
  track: ':track/',
  /** Read out of another file of the mod, and so never written itself. */
  extracted: ':extracted/',
} as const;

export type Area = keyof typeof ELSEWHERE | 'mod';

export function splitModPath(path: string): { area: Area; below: string } {
  const found = Object.entries(ELSEWHERE).find(([, prefix]) => path.startsWith(prefix));
  return found
    ? { area: found[0] as Area, below: path.slice(found[1].length) }
    : { area: 'mod', below: path };
}

/** Undefined for a game that has no installable mods. */
export function modPlacesOf(collection: Collection, name: string): ModPlaces | undefined {
  return collection.game
    ? GAMES[collection.game].mods?.places(name, episodeIn(gameCollectionOf(collection)))
    : undefined;
}

/** A file that came on its own goes where its kind belongs. */
export function modPathOf(assetKind: string, { name, path }: Pick<OwnFile, 'name' | 'path'>): string {
  return path ?? (standaloneKindOf(assetKind)?.modFolder ?? '') + name;
}

/** Where a file lies below the game's folder, once its mod is installed. */
export function installedPathOf(
  owner: Collection,
  assetKind: string,
  file: Pick<OwnFile, 'name' | 'path'>,
): string {
  const { area, below } = splitModPath(modPathOf(assetKind, file));
  const places = owner.base && area === 'mod' ? modPlacesOf(owner, owner.name) : undefined;
  return places ? `${places.folder}/${below}` : below;
}

/** Where an installable mod has a track that its own script plays. */
export const trySoundPathOf = (mod: string, track: string): string => `cleo/${mod}-try/${track}`;
