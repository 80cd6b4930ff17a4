import { type Game, GAMES } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { keepsTracksInPacks } from '../../core/tracks.js';
import { GameFiles } from '../../disk/game-files.js';
import { findCollection } from '../contents/collections.js';
import { INDEX_PATHS, indexIn, packedTracksIn, STREAMS_FOLDER } from '../contents/sound/packs.js';
import { gameFoldersIn, rememberFolder } from './game-folders.js';
import type { ImportRun } from './import-run.js';
import type { Plan } from './plan.js';

/** The files that hold the scenes' tracks. A game's radio, which is far larger, is not among them. */
function soundPathsIn(files: GameFiles, game: Game): string[] {
  const { tracks } = GAMES[game];
  if (!keepsTracksInPacks(tracks))
    return [...new Set(Array.from(tracks?.values() ?? [], ({ file }) => `audio/${file}`))];
  const indexes = Object.values(INDEX_PATHS).map((path) => path.toLowerCase());
  try {
    const index = indexIn(files);
    const packs = index
      ? Array.from(packedTracksIn(game, index).values(), ({ pack }) => STREAMS_FOLDER + pack)
      : [];
    return [...indexes, ...new Set(packs.filter((path) => /^audio\/streams\/\w+$/.test(path)))];
  } catch (error) {
    // A damaged index is reported as the file that it is.
    if (error instanceof InputError) return indexes;
    throw error;
  }
}

/** Notes where each game's tracks are to be read from. */
export function rememberSoundFolders(run: ImportRun, plan: Plan): void {
  for (const { destination, roots } of gameFoldersIn(plan)) {
    const found = roots
      .map((root) => new GameFiles(root))
      .map((files) => ({ files, paths: soundPathsIn(files, destination.game) }))
      .find(({ files, paths }) => paths.some((path) => files.find(path)));
    if (found && findCollection(run.tx, destination.collection))
      rememberFolder(run, { collectionName: destination.collection, part: 'sound', ...found });
  }
}
