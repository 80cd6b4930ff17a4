// How a mod's tracks reach the game.
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES, type Game } from '../../core/game.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { scenesPlaying } from '../../core/tracks.js';
import {
  buildPack,
  readPackNames,
  refuseUnplayableOgg,
  type PackIndex,
} from '../../formats/sound/stream-pack.js';
import { SOUND_EXTENSIONS, trackFile } from '../../kinds/sound.js';
import { stemOf } from '../../scenes/scene-file.js';
import { bytesOf, ownFileOf } from '../contents/assets.js';
import {
  gameCollectionOf,
  requireCollection,
  requireGame,
  type Collection,
} from '../contents/collections.js';
import { INDEX_PATHS, indexFileOf, packIndexOf, STREAMS_FOLDER } from '../contents/sound/packs.js';
import { sha256Of } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { filesIn, type ModContents } from './contents.js';

type Files = ModContents['others'];

export interface ShippedSound {
  /** All the files of the mod's own folder. */
  files: Files;
  /** The paths of the tracks that the player must copy into the game. */
  looseTracks: string[];
  hasTrackIndex: boolean;
  diagnostics: Diagnostic[];
}

/** Mod Loader keeps one file of each name, so it must be no other pack's. */
function packNameFor(mod: string, index: PackIndex): string {
  const taken = readPackNames(index.packs).map((name) => name.toUpperCase());
  let name = mod
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, '_')
    .slice(0, 10);
  do
    name = `${name.slice(0, 10)}_${sha256Of(Buffer.from(mod + name))
      .slice(0, 4)
      .toUpperCase()}`;
  while (taken.includes(name));
  return name;
}

function withPack(
  db: Db,
  collection: Collection,
  name: string,
  files: Files,
  oggs: Map<number, Uint8Array>,
): Files {
  const index = packIndexOf(db, collection);
  if (!index)
    throw new InputError(
      'FILE_MISSING',
      `The mod has sound, which needs the game's ${INDEX_PATHS.tracks} and StrmPaks.dat. Import the game's folder, or those two files, into "${gameCollectionOf(collection)}" first.`,
    );
  const packName = packNameFor(name, index);
  const built = locatingErrors({ file: INDEX_PATHS.tracks }, () => buildPack(index, packName, oggs));
  const made = (path: string, bytes: Uint8Array): Files[number] => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return { path, file: ownFileOf({ name, slot: name.toLowerCase(), bytes }) };
  };
  // The new index is made from the mod's own, if it has one, and takes its place.
  const indexes = (['packs', 'tracks'] as const).map((which) => {
    const own = indexFileOf(db, collection.name, which);
    return made(
      files.find(({ file }) => file.sha256 === own?.sha256)?.path ?? INDEX_PATHS[which],
      built[which],
    );
  });
  const others = files.filter(({ path }) => indexes.every((own) => own.path !== path));
  return [...others, ...indexes, made(STREAMS_FOLDER + packName, built.pack)];
}

/** Sounds at the top of the mod's folder that are named after scenes, as when a folder of recordings was imported. */
function strayTracksIn(game: Game, files: Files): Diagnostic[] {
  return files.flatMap(({ path }): Diagnostic[] => {
    const [scene, name] = [stemOf(path), path.toLowerCase()];
    const track = GAMES[game].tracks?.get(scene);
    const isSound = SOUND_EXTENSIONS.some((ending) => name.endsWith(ending));
    if (!track || !isSound || (track.file === name && track.record === undefined)) return [];
    const message = `The game will not play this file. To make it the track of "${scene}", drop it on that scene in the editor, or use "cutscenes sound import".`;
    return [{ severity: 'WARNING', code: 'SOUND_NOT_SHIPPED', message, file: path }];
  });
}

/** `files` are those of the mod's own folder so far. */
export function shipSound(
  db: Db,
  collection: Collection,
  name: string,
  contents: ModContents,
  files: Files,
): ShippedSound {
  const { tracks } = GAMES[requireGame(collection)];
  const oggs = new Map<number, Uint8Array>();
  const diagnostics = strayTracksIn(requireGame(collection), files);
  for (const { path, file } of filesIn(contents, 'track')) {
    const [scene = ''] = scenesPlaying(tracks, path.toLowerCase());
    const record = tracks?.get(scene)?.record;
    if (scene && record === undefined) {
      files = [...files, { path: trackFile.modFolder + path, file }];
      continue;
    }
    if (record === undefined) {
      const message = 'The game has no track of this name that a mod can replace, so it is left out.';
      diagnostics.push({ severity: 'WARNING', code: 'SOUND_NOT_SHIPPED', message, file: path });
      continue;
    }
    if (requireCollection(db, gameCollectionOf(collection)).demo) {
      const message = "The demo has none of a game's sound packs to add this track to, so it is left out.";
      diagnostics.push({ severity: 'WARNING', code: 'SOUND_NOT_SHIPPED', message, file: path });
      continue;
    }
    const ogg = bytesOf(db, file);
    locatingErrors({ file: path }, () => refuseUnplayableOgg(ogg));
    oggs.set(record, ogg);
  }
  const all = oggs.size > 0 ? withPack(db, collection, name, files, oggs) : files;
  const isLoose = ({ file }: Files[number]): boolean =>
    scenesPlaying(tracks, file.name.toLowerCase()).some((scene) => tracks?.get(scene)?.record === undefined);
  return {
    files: all,
    looseTracks: all.filter(isLoose).map(({ path }) => path),
    hasTrackIndex: all.some(({ file }) =>
      INDEX_PATHS.tracks.toLowerCase().endsWith(`/${file.name.toLowerCase()}`),
    ),
    diagnostics,
  };
}
