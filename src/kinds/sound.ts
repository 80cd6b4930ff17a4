import { ALL_GAMES, GAMES, gamesWhere } from '../core/game.js';
import { LIMITS } from '../core/limits.js';
import { keepsTracksInPacks } from '../core/tracks.js';
import { readSound } from '../formats/sound/read.js';
import { GAME_ENCODINGS, type SoundFacts } from '../formats/sound/sound.js';
import { readPackNames, readTrackPlaces } from '../formats/sound/stream-pack.js';
import { identifyByName, type StandaloneKind } from './kind.js';

export const SOUND_EXTENSIONS = ['.ogg', '.mp3', '.wav'];

const gamesPlaying = (name: string): ReturnType<typeof gamesWhere> =>
  gamesWhere(
    ({ tracks }) =>
      !keepsTracksInPacks(tracks) && [...(tracks?.values() ?? [])].some(({ file }) => file === name),
  );

/** A mod has other sounds too. A track has a name that its game plays, or lies in the folder that we keep them in. */
const isTrack = (path: string): boolean =>
  /^sound\/[^/]+$/i.test(path) ||
  gamesPlaying(path.slice(path.lastIndexOf('/') + 1).toLowerCase()).length > 0;

/** A scene's sound. Those of a game's own folder are not stored, but read from there. */
export const trackFile: StandaloneKind<SoundFacts> = {
  use: 'standalone',
  assetKind: 'TRACK',
  countedAs: 'track',
  isAccessory: true,
  extensions: SOUND_EXTENSIONS,
  onlyAt: isTrack,
  limit: { bytes: LIMITS.soundBytes, noun: 'a sound file' },
  recognises: ({ extension, path }) => SOUND_EXTENSIONS.includes(extension) && isTrack(path),
  identify: identifyByName,
  gamesOf: (_, name) => (gamesPlaying(name).length > 0 ? gamesPlaying(name) : ALL_GAMES),
  modFolder: 'audio/',
  read: readSound,
  check({ damage, encoding }, { assetName, game }) {
    const wanted = GAME_ENCODINGS[assetName.endsWith('.wav') ? 'wav' : 'mp3'];
    const isForeign = game && gamesPlaying(assetName).includes(game) && encoding !== wanted;
    const message =
      damage ??
      (isForeign &&
        `It is not encoded as the tracks of ${GAMES[game].title} are. "cutscenes sound import" converts it.`);
    return message ? [{ severity: 'WARNING', code: 'BAD_SOUND', message }] : [];
  },
};

function indexFile<Document>(
  assetKind: string,
  onlyName: string,
  read: (bytes: Uint8Array) => Document,
): StandaloneKind<Document> & { onlyName: string } {
  return {
    use: 'standalone',
    assetKind,
    isAccessory: true,
    extensions: ['.dat'],
    onlyName,
    limit: { bytes: LIMITS.textBytes, noun: 'an index of tracks' },
    recognises: ({ name }) => name === onlyName,
    mattersInGame: (path) => /(^|\/)audio\/config\/[^/]+$/i.test(path),
    identify: identifyByName,
    gamesOf: () => gamesWhere(({ tracks }) => keepsTracksInPacks(tracks)),
    modFolder: 'audio/CONFIG/',
    read,
    check: () => [],
  };
}

export const packList = indexFile('PACK_LIST', 'strmpaks.dat', readPackNames);
export const trackIndex = indexFile('TRACK_INDEX', 'traklkup.dat', readTrackPlaces);
