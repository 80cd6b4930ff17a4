import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { scenesPlaying } from '../../core/tracks.js';
import { readSound } from '../../formats/sound/read.js';
import type { SoundFormat } from '../../formats/sound/sound.js';
import { trackFile } from '../../kinds/sound.js';
import { sceneLength } from '../../scenes/length.js';
import { roleOf } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { findAsset, ownFileOf } from '../contents/assets.js';
import type { Collection } from '../contents/collections.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import {
  keptUnder,
  noSound,
  type SceneSound,
  type SceneTrack,
  soundsOf,
  soundsOfEach,
  trackNamesOf,
} from '../contents/sound/tracks.js';
import { requireStoredScene, sceneAt } from '../contents/stored-scene.js';
import type { Db, Store } from '../db/store.js';
import { type ChangeReport, changeReportOf } from '../history/commit.js';
import { type Guard, type Numbered, transact } from '../history/transact.js';
import { filePartOf, pathOf } from '../mods/file-parts.js';
import type { FilePart, PartStep } from '../mods/part.js';
import { partAt, storeParts } from '../mods/parts.js';
import type { Upload } from './import.js';

export { type ChangeReport, type SceneSound, soundsOfEach };

/** Encoders pad a track by less than this. */
const LENGTH_TOLERANCE_MS = 100;

function sceneWithId(db: Db, id: string): { collection: Collection; scene: Scene } {
  const stored = requireStoredScene(db, id, { evenInherited: true });
  return { collection: stored.seenFrom ?? stored.collection, scene: sceneAt(db, stored) };
}

function warningsFor(scene: Scene, trackMs: number): Diagnostic[] {
  const { tracks, title, mods, spareSceneNames = [] } = GAMES[scene.game];
  const sceneMs = sceneLength(scene)?.ms ?? trackMs;
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
  const others = scenesPlaying(tracks, tracks?.get(scene.name)?.file).filter((name) => name !== scene.name);
  const outcome =
    trackMs > sceneMs
      ? 'The game stops the track when the scene ends.'
      : 'The rest of the scene plays in silence.';
  const unshipped = tracks
    ? `${title} has no track for a scene named "${scene.name}"`
    : `The sound of ${title} cannot be replaced`;
  const messages = {
    SOUND_LENGTH:
      Math.abs(trackMs - sceneMs) > LENGTH_TOLERANCE_MS &&
      `The track lasts ${seconds(trackMs)}, and the scene ${seconds(sceneMs)}. ${outcome}`,
    SOUND_SHARED:
      others.length > 0 &&
      `The game plays this track in other scenes too, so they get the new sound as well: ${others.join(', ')}.`,
    SOUND_BY_SCRIPT:
      !tracks?.has(scene.name) &&
      mods?.hasTryScript &&
      `${unshipped}, so only the mod's own script will play this one. For the game itself to play it, give the scene a spare name (${spareSceneNames.join(', ')}), and import the track again.`,
    SOUND_NOT_SHIPPED:
      !tracks?.has(scene.name) &&
      !mods?.hasTryScript &&
      `${unshipped}, so this one is only for listening here. An installable mod will not have it.`,
  } satisfies Partial<Record<Code, unknown>>;
  return Object.entries(messages).flatMap(([code, message]) =>
    message ? [{ severity: 'WARNING', code: code as Code, message } as const] : [],
  );
}

function heldTracksOf(db: Db, collection: Collection, { game, name }: Scene): FilePart[] {
  return trackNamesOf(game, name).flatMap(
    (file) =>
      (partAt(db, findAsset(db, collection.name, trackFile.assetKind, file)) as FilePart | undefined) ?? [],
  );
}

/** Gives a scene a track, converted to what its game needs. */
export async function importSound(
  store: Store,
  id: string,
  upload: Upload,
  guard: Guard,
): Promise<ChangeReport & Numbered> {
  const { game, name: sceneName } = sceneWithId(store.reader, id).scene;
  const track = GAMES[game].tracks?.get(sceneName);
  const { convertSound } = await import('../../kinds/sound-codecs.js');
  const { format, durationMs } = locatingErrors({ file: upload.name }, () => readSound(upload.bytes));
  const name = track?.file ?? `${sceneName}.${format}`;
  // Converting takes seconds, during which others may write.
  const bytes = await convertSound(upload.bytes, track && (roleOf({ slot: name }) as SoundFormat)).catch(
    (error: unknown) =>
      locatingErrors({ file: upload.name }, () => {
        throw error;
      }),
  );

  return transact(store, `sound of ${sceneName}`, guard, (tx) => {
    const { collection, scene } = sceneWithId(tx, id);
    const held = heldTracksOf(tx, collection, scene);
    const before = held.find((part) => part.name === name);
    const path =
      track && track.record === undefined
        ? before
          ? pathOf(before)
          : trackFile.modFolder + name
        : ELSEWHERE.track + name;
    const after = filePartOf(trackFile.assetKind, name, ownFileOf({ name, slot: name, bytes }, { path }));
    const replaced = held
      .filter((part) => part !== before)
      .map((part): PartStep => ({ kind: 'DELETE', before: part, after: undefined }));
    return changeReportOf(
      storeParts(tx, collection, [...replaced, { kind: 'EDIT', before, after }]),
      warningsFor(scene, durationMs),
    );
  });
}

/** Takes away the track that a scene was given, so that it has its game's again. */
export function removeSound(store: Store, id: string, guard: Guard): Promise<ChangeReport & Numbered> {
  return transact(store, 'soundRemove', guard, (tx) => {
    const { collection, scene } = sceneWithId(tx, id);
    const own = heldTracksOf(tx, collection, scene).filter(
      (part) => !pathOf(part).startsWith(ELSEWHERE.extracted),
    );
    if (own.length === 0)
      throw new InputError('NOT_FOUND', `"${id}" has no track of its own.`, { field: ['id'] });
    return changeReportOf(
      storeParts(
        tx,
        collection,
        own.map((before) => ({ kind: 'DELETE', before, after: undefined })),
      ),
    );
  });
}

/** A scene's track, in a form that browsers play. */
export async function playableTrackOf(db: Db, id: string): Promise<{ track: SceneTrack; bytes: Uint8Array }> {
  const { asset, collection, seenFrom } = requireStoredScene(db, id, { evenInherited: true });
  const sound = soundsOf(db, seenFrom ?? collection)(asset.name);
  const { track } = sound;
  if (!track) throw noSound(id, sound);
  const { playableSound } = await import('../../kinds/sound-codecs.js');
  const bytes = keptUnder(`${track.version} playable`, () =>
    playableSound(keptUnder(track.version, track.load), track),
  );
  return { track, bytes };
}
