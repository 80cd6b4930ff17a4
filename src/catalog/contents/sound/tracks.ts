// A scene's track is a file of its collection, or else is read from the game's folder when it is asked for.
import { LRUCache } from 'lru-cache';
import { type Game, GAMES } from '../../../core/game.js';
import { InputError, locatingErrors, placeOf } from '../../../core/input-error.js';
import type { Track } from '../../../core/tracks.js';
import { GameFiles } from '../../../disk/game-files.js';
import { readSound } from '../../../formats/sound/read.js';
import type { SoundFacts } from '../../../formats/sound/sound.js';
import { type PackIndex, readPackedTrack } from '../../../formats/sound/stream-pack.js';
import { SOUND_EXTENSIONS, trackFile } from '../../../kinds/sound.js';
import { sha256Of } from '../../db/blobs.js';
import type { Db } from '../../db/store.js';
import { bytesOf, type OwnFile } from '../assets.js';
import { type Collection, requireGame } from '../collections.js';
import { type RememberedFolder, rememberedFolderOf } from '../game-folders.js';
import { splitModPath } from '../mod-paths.js';
import { type HeldFile, layersOf, overlaysOf } from '../overlay.js';
import { indexIn, type PackedTrack, packedTracksIn, packIndexOf, STREAMS_FOLDER } from './packs.js';

interface TrackSource {
  /** For messages. It is never a path of this computer. */
  label: string;
  /** Changes whenever the bytes do. */
  version: string;
  /** The collection that holds it. Null for one in the game's folder. */
  collection: string | null;
  load: () => Uint8Array;
}

export interface SceneTrack extends TrackSource, SoundFacts {
  size: number;
}

/** A damaged track has both. A scene for which the game has no sound has neither. */
export interface SceneSound {
  track?: SceneTrack;
  problem?: string;
}

const measured = new LRUCache<string, SoundFacts & { size: number }>({ max: 2000 });

// A browser asks for one track in many ranges.
const recent = new LRUCache<string, Uint8Array>({
  maxSize: 16 * 1024 * 1024,
  sizeCalculation: ({ length }) => length + 1,
});

/** Keeps the bytes of the tracks that were asked for last. */
export function keptUnder(key: string, load: () => Uint8Array): Uint8Array {
  const bytes = recent.get(key) ?? load();
  recent.set(key, bytes);
  return bytes;
}

/** The names under which a collection may hold a scene's track. */
export function trackNamesOf(game: Game, scene: string): string[] {
  const file = GAMES[game].tracks?.get(scene)?.file;
  return file ? [file] : SOUND_EXTENSIONS.map((extension) => scene + extension);
}

/** Where the tracks of a collection's scenes may be. */
interface Places {
  game: Game;
  /** A mod's own first. */
  stored: HeldFile[];
  folderOf: () => (RememberedFolder & { files: GameFiles; imported?: PackIndex }) | undefined;
}

export function isTrackOf(game: Game, scene: string, { slot, path }: OwnFile): boolean {
  const track = GAMES[game].tracks?.get(scene);
  // A mod may have any sound among its other files, but only a game of loose tracks plays it.
  const isLoose = track !== undefined && track.record === undefined;
  return trackNamesOf(game, scene).includes(slot) && (isLoose || !path || splitModPath(path).area !== 'mod');
}

/** The track that a scene plays, unless that is the one in the game's folder. */
export function storedTrackIn(db: Db, collection: Collection, scene: string): HeldFile | undefined {
  const game = requireGame(collection);
  const layers = layersOf(collection).map((layer) => [layer]);
  return overlaysOf(db, layers, trackFile.assetKind, trackNamesOf(game, scene))
    .flatMap((held) => [...held.values()])
    .find((file) => isTrackOf(game, scene, file));
}

const missing = (message: string): InputError => new InputError('FILE_MISSING', message);

/** A dub that was copied over the game sends its tracks to a pack of its own, and leaves the game's where they were. */
function packedTrackIn(
  files: GameFiles,
  game: Game,
  file: string,
  imported?: PackIndex,
): PackedTrack | undefined {
  const [now, then] = [indexIn(files), imported].map(
    (index) => index && packedTracksIn(game, index).get(file),
  );
  return now && then && now.pack !== then.pack && files.find(STREAMS_FOLDER + then.pack) ? then : now;
}

/** `imported` is the game's index as the catalog holds it. */
export function sourceInFolder(
  files: GameFiles,
  game: Game,
  { file, record }: Track,
  imported?: PackIndex,
): TrackSource {
  const packed = record === undefined ? undefined : packedTrackIn(files, game, file, imported);
  if (record !== undefined && !packed)
    throw missing("The index files in the game's audio/CONFIG are missing, or lack this track.");
  const path = packed ? STREAMS_FOLDER + packed.pack : `audio/${file}`;
  const found = files.find(path);
  if (!found) throw missing(`The game's folder has no ${path}.`);
  const read = (offset: number, length: number): Uint8Array =>
    files.read(path, offset, length) ?? new Uint8Array();
  return {
    label: path,
    version: sha256Of(Buffer.from(JSON.stringify([found, packed?.place]))),
    collection: null,
    load: () =>
      locatingErrors({ file: path }, () =>
        packed ? readPackedTrack({ size: found.size, read }, packed.place) : read(0, found.size),
      ),
  };
}

function sourceOf(db: Db, places: Places, scene: string): TrackSource | undefined {
  const stored = places.stored.find((file) => isTrackOf(places.game, scene, file));
  if (stored)
    return {
      label: stored.name,
      version: stored.sha256,
      collection: stored.collection,
      load: () => bytesOf(db, stored),
    };
  const { game, folderOf } = places;
  const track = GAMES[game].tracks?.get(scene);
  if (!track) return undefined;
  const folder = folderOf();
  if (!folder)
    throw missing(
      "The catalog does not know where the game's sound is. Import the game's folder, with its audio folder.",
    );
  if (folder.isGone && folder.problem) throw missing(folder.problem);
  return sourceInFolder(folder.files, game, track, folder.imported);
}

function measure({ version, label, load }: TrackSource): SoundFacts & { size: number } {
  const known = measured.get(version);
  if (known) return known;
  const bytes = keptUnder(version, load);
  const facts = { ...locatingErrors({ file: label }, () => readSound(bytes)), size: bytes.length };
  measured.set(version, facts);
  return facts;
}

type SoundFinder = (scene: string) => SceneSound;

/** Gives the way to find the sound of any scene of each collection. It serves one request. */
export function soundsOfEach(db: Db, collections: readonly Collection[]): SoundFinder[] {
  const layers = [...new Set(collections.flatMap(layersOf))];
  const held = overlaysOf(
    db,
    layers.map((layer) => [layer]),
    trackFile.assetKind,
  );
  return collections.map((collection) => {
    let opened: { folder: ReturnType<Places['folderOf']> } | undefined;
    const open = (): NonNullable<typeof opened> => {
      const folder = rememberedFolderOf(db, collection, 'sound');
      if (!folder) return { folder: undefined };
      const imported = packIndexOf(db, collection, { withoutMod: true });
      return { folder: { ...folder, files: new GameFiles(folder.root), imported } };
    };
    return finderIn(db, {
      game: requireGame(collection),
      stored: layersOf(collection).flatMap((layer) => [...(held[layers.indexOf(layer)]?.values() ?? [])]),
      folderOf: () => (opened ??= open()).folder,
    });
  });
}

export const soundsOf = (db: Db, collection: Collection): SoundFinder =>
  soundsOfEach(db, [collection])[0] as SoundFinder;

function finderIn(db: Db, places: Places): SoundFinder {
  return (scene) => {
    try {
      const source = sourceOf(db, places, scene);
      const track = source && { ...source, ...measure(source) };
      return { track, problem: track?.damage && `${track.label}: ${track.damage}` };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { problem: placeOf(error.place) + error.message };
    }
  };
}

export function noSound(
  id: string,
  { problem = 'The game has no track for this scene.' }: SceneSound,
): InputError {
  return new InputError('NOT_FOUND', `"${id}" has no sound. ${problem}`);
}
