// A mod from elsewhere may bring packs and their index. It keeps them as they are, and the scenes' tracks in them are
// copied out, so that playing one never loads a pack.
import { areUint8ArraysEqual } from 'uint8array-extras';
import { GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError } from '../../core/input-error.js';
import { keepsTracksInPacks } from '../../core/tracks.js';
import { packList, trackFile, trackIndex } from '../../kinds/sound.js';
import { bytesOf, ownFileOf, PLAIN_KIND } from '../contents/assets.js';
import { type Collection, requireGame } from '../contents/collections.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import { overlayOf } from '../contents/overlay.js';
import { soundFolderOf } from '../contents/sound/folder.js';
import { type PackedTrack, packedTracksIn, packIndexOf, trackInPack } from '../contents/sound/packs.js';
import { sourceInFolder } from '../contents/sound/tracks.js';
import type { Db } from '../db/store.js';
import { filePartOf } from './file-parts.js';
import type { Part, PartStep } from './part.js';

const SOUND_KINDS = [trackFile, packList, trackIndex].map(({ assetKind }) => assetKind);

/** A pack has no extension. */
export function bearsOnPackedTracks({ base, game }: Collection, part: Part): boolean {
  if (!base || !game || !keepsTracksInPacks(GAMES[game].tracks) || part.type !== 'file') return false;
  return (
    SOUND_KINDS.includes(part.assetKind) || (part.assetKind === PLAIN_KIND && !part.file.name.includes('.'))
  );
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** By file. A rebuilt pack has the game's own tracks too, which are left out. */
function tracksInPacksOf(db: Db, mod: Collection): Map<string, Uint8Array> {
  const [game, files] = [requireGame(mod), soundFolderOf(db, mod)];
  const held = [...overlayOf(db, [mod.name], PLAIN_KIND).values()];
  const packed = orNothing(() => {
    const index = packIndexOf(db, mod);
    return index && packedTracksIn(game, index);
  });
  const isGames = (track: PackedTrack, bytes: Uint8Array): unknown =>
    files && orNothing(() => areUint8ArraysEqual(sourceInFolder(files, game, track).load(), bytes));
  return new Map(
    groupBy([...(packed?.values() ?? [])], ({ pack }) => pack).flatMap(([name, tracks]) => {
      const file = held.find((own) => own.name.toLowerCase() === name);
      const pack = file && bytesOf(db, file);
      return tracks.flatMap((track) => {
        const bytes = pack && trackInPack(pack, track);
        return bytes && !isGames(track, bytes) ? [[track.file, bytes] as const] : [];
      });
    }),
  );
}

/** Brings the copies up to date. A track that the user gave the mod comes before one in a pack. */
export function stepsOfPackedTracks(db: Db, mod: Collection): PartStep[] {
  const [held, wanted] = [overlayOf(db, [mod.name], trackFile.assetKind), tracksInPacksOf(db, mod)];
  return [...new Set([...held.keys(), ...wanted.keys()])].flatMap((name): PartStep[] => {
    const [file, bytes] = [held.get(name), wanted.get(name)];
    if (file && !file.path?.startsWith(ELSEWHERE.extracted)) return [];
    const copy = bytes && ownFileOf({ name, slot: name, bytes }, { path: ELSEWHERE.extracted + name });
    const [before, after] = [file, copy].map((own) => own && filePartOf(trackFile.assetKind, name, own));
    return [{ kind: 'IMPORT', before, after }];
  });
}
