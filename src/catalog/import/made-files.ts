// An installable mod of ours has files that were made from its parts: a patched script, and a pack with its index.
// Where making them again gives the very same bytes, the parts come back in their place. Otherwise someone has changed
// them, and they are taken as any mod's files are.
import { areUint8ArraysEqual } from 'uint8array-extras';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import type { PlacedFile } from '../../disk/mod-folder.js';
import { baseNameOf, readWhole, uploadedSource } from '../../disk/source.js';
import { printScriptChanges } from '../../formats/scm/changes.js';
import { buildPack, readPackNames } from '../../formats/sound/stream-pack.js';
import { mainScript } from '../../kinds/scripts.js';
import { packList, SOUND_EXTENSIONS, trackFile, trackIndex } from '../../kinds/sound.js';
import { openScene } from '../../scenes/scene.js';
import { changesBetween, patchScript } from '../../scenes/script-lines/write.js';
import { bytesOf, ownFileOf } from '../contents/assets.js';
import { type Collection, findCollection, gameCollectionOf, requireGame } from '../contents/collections.js';
import { ELSEWHERE, trySoundPathOf } from '../contents/mod-paths.js';
import { mainScriptOf } from '../contents/scripts.js';
import { packedTracksIn, packIndexOf, trackInPack } from '../contents/sound/packs.js';
import { keepBlob } from '../db/blobs.js';
import type { Db } from '../db/store.js';
import { filePartOf } from '../mods/file-parts.js';
import type { Arrival } from './arrivals.js';

interface Unmade {
  files: PlacedFile[];
  arrivals: Arrival[];
}

const named = (files: readonly PlacedFile[], name: string): PlacedFile | undefined =>
  files.find((file) => !file.isOutside && baseNameOf(file).toLowerCase() === name.toLowerCase());

function withoutScript(db: Db, mod: Collection, given: Unmade): Unmade {
  const [game, collection] = [requireGame(mod), findCollection(db, gameCollectionOf(mod))];
  const [placed, games] = [named(given.files, 'main.scm'), collection && mainScriptOf(db, collection)];
  if (!placed || placed.source.size !== games?.file.size) return given;
  const bytes = readWhole(placed.source);
  const { waits } = mainScript.read(bytes, { assetName: 'main.scm', game });
  const scenes = [...(games.document.waits ?? [])].flatMap(([name, before]) => {
    const [changes, slot] = [changesBetween(before, waits?.get(name) ?? []), `${name}.lines`];
    return changes.length > 0
      ? [openScene(name, game, [{ name: slot, slot, bytes: printScriptChanges(changes) }])]
      : [];
  });
  if (
    scenes.length === 0 ||
    !areUint8ArraysEqual(patchScript(bytesOf(db, games.file), games.document, scenes), bytes)
  )
    return given;
  const lines = scenes
    .flatMap(({ files }) => files)
    .map(({ name, bytes: own }) => ({
      ...placed,
      path: name,
      source: { ...uploadedSource(name, own), explicit: false, label: placed.source.label },
    }));
  return { ...given, files: [...given.files.filter((file) => file !== placed), ...lines] };
}

function trackArrival(
  db: Db,
  mod: Collection,
  name: string,
  bytes: Uint8Array,
  { source }: PlacedFile,
): Arrival {
  keepBlob(db.sql, mod.name, bytes);
  const own = ownFileOf({ name, slot: name, bytes }, { path: ELSEWHERE.track + name });
  return {
    incoming: filePartOf(trackFile.assetKind, name, own),
    earlier: undefined,
    labels: new Map([[name, source.label]]),
  };
}

/** A track that lies beside the script that plays it. */
function withoutTrySounds(db: Db, mod: Collection, given: Unmade, shippedAs: string): Unmade {
  const sounds = given.files.filter(
    (file) =>
      !file.isOutside &&
      file.path === trySoundPathOf(shippedAs, baseNameOf(file)) &&
      SOUND_EXTENSIONS.some((ending) => file.path.endsWith(ending)),
  );
  const arrivals = sounds.map((file) => {
    refuseOversize(file.source.size, LIMITS.soundBytes, 'a track');
    return trackArrival(db, mod, baseNameOf(file).toLowerCase(), readWhole(file.source), file);
  });
  return {
    files: given.files.filter((file) => !sounds.includes(file)),
    arrivals: [...given.arrivals, ...arrivals],
  };
}

function withoutPack(db: Db, mod: Collection, given: Unmade): Unmade {
  const [list, places] = [named(given.files, packList.onlyName), named(given.files, trackIndex.onlyName)];
  const games = packIndexOf(db, mod, { withoutMod: true });
  if (!list || !places || !games) return given;
  const index = { packs: readWhole(list.source), tracks: readWhole(places.source) };
  const name = readPackNames(index.packs).at(-1) ?? '';
  const placed = named(given.files, name);
  if (!placed) return given;
  const pack = readWhole(placed.source);
  const tracks = [...packedTracksIn(requireGame(mod), index).values()].flatMap((track) => {
    const bytes = track.pack === name.toLowerCase() ? trackInPack(pack, track) : undefined;
    return bytes ? [{ ...track, bytes }] : [];
  });
  const built = buildPack(games, name, new Map(tracks.map(({ record, bytes }) => [record, bytes])));
  const pairs = [
    [built.packs, index.packs],
    [built.tracks, index.tracks],
    [built.pack, pack],
  ] as const;
  if (!pairs.every(([a, b]) => areUint8ArraysEqual(a, b))) return given;
  const arrivals = tracks.map(({ file, bytes }) => trackArrival(db, mod, file, bytes, placed));
  return {
    files: given.files.filter((file) => ![list, places, placed].includes(file)),
    arrivals: [...given.arrivals, ...arrivals],
  };
}

export function withoutMadeFiles(db: Db, mod: Collection, files: PlacedFile[], shippedAs: string): Unmade {
  return [withoutScript, withoutPack, withoutTrySounds].reduce<Unmade>(
    (given, step) => {
      try {
        return step(db, mod, given, shippedAs);
      } catch (error) {
        if (error instanceof InputError) return given;
        throw error;
      }
    },
    { files, arrivals: [] },
  );
}
