import { GAMES, type Game } from '../../../core/game.js';
import { InputError, locatingErrors } from '../../../core/input-error.js';
import type { GameFiles } from '../../../disk/game-files.js';
import {
  readPackedTrack,
  readPackNames,
  readTrackPlaces,
  type PackIndex,
  type TrackPlace,
} from '../../../formats/sound/stream-pack.js';
import { packList, trackIndex } from '../../../kinds/sound.js';
import type { Db } from '../../db/store.js';
import { bytesOf } from '../assets.js';
import type { Collection } from '../collections.js';
import { overlayOf, type HeldFile } from '../overlay.js';

/** As the game spells them. */
export const INDEX_PATHS = { packs: 'audio/CONFIG/StrmPaks.dat', tracks: 'audio/CONFIG/TrakLkup.dat' };
export const STREAMS_FOLDER = 'audio/streams/';

const INDEX_KINDS = { packs: packList, tracks: trackIndex };

function indexFrom(read: (which: keyof PackIndex) => Uint8Array | undefined): PackIndex | undefined {
  const [packs, tracks] = [read('packs'), read('tracks')];
  return packs && tracks ? { packs, tracks } : undefined;
}

export const indexIn = (files: GameFiles): PackIndex | undefined =>
  indexFrom((which) => files.read(INDEX_PATHS[which].toLowerCase()));

export function indexFileOf(db: Db, collection: string, which: keyof PackIndex): HeldFile | undefined {
  return [...overlayOf(db, [collection], INDEX_KINDS[which].assetKind).values()][0];
}

/** The index files that the game has with a collection installed: a mod's own, or else the game's as they were imported. */
export function packIndexOf(
  db: Db,
  collection: Collection,
  { withoutMod = false } = {},
): PackIndex | undefined {
  const { name, base } = collection;
  const stored = (holder: string, which: keyof PackIndex): Uint8Array | undefined => {
    const file = indexFileOf(db, holder, which);
    return file && bytesOf(db, file);
  };
  return indexFrom(
    (which) => (base && !withoutMod ? stored(name, which) : undefined) ?? stored(base ?? name, which),
  );
}

export interface PackedTrack {
  /** As a track of the game's table has it. */
  file: string;
  record: number;
  /** In lower case. */
  pack: string;
  place: TrackPlace;
}

/** Where an index places the track of each scene, by the track's file. */
export function packedTracksIn(game: Game, index: PackIndex): Map<string, PackedTrack> {
  const names = locatingErrors({ file: INDEX_PATHS.packs }, () => readPackNames(index.packs));
  const places = locatingErrors({ file: INDEX_PATHS.tracks }, () => readTrackPlaces(index.tracks));
  return new Map(
    [...(GAMES[game].tracks?.values() ?? [])].flatMap(({ file, record = -1 }) => {
      const place = places[record];
      const pack = place && names[place.pack]?.toLowerCase();
      return place && pack ? [[file, { file, record, pack, place }] as const] : [];
    }),
  );
}

/** Undefined where the pack does not have it. */
export function trackInPack(pack: Uint8Array, { place }: PackedTrack): Uint8Array | undefined {
  try {
    return readPackedTrack(
      { size: pack.length, read: (offset, length) => pack.subarray(offset, offset + length) },
      place,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
