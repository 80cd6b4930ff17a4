import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { readSound } from '../../formats/sound/read.js';
import { sceneLength } from '../../scenes/length.js';
import type { Scene } from '../../scenes/scene.js';
import { gameCollectionOf, type Collection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import {
  keptUnder,
  noSound,
  type SceneSound,
  soundsOf,
  soundsOfEach,
  type SceneTrack,
} from '../contents/sound/tracks.js';
import { requireStoredScene, sceneAt } from '../contents/stored-scene.js';
import type { Db, Store } from '../db/store.js';
import { type ChangeReport, changeReportOf } from '../history/commit.js';
import { ensureCollection } from '../history/new-collections.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';
import { storeParts } from '../mods/parts.js';
import { stepsGivingTrack, stepsTakingTrack, trackFor, warningsOfTrack } from '../mods/scene-tracks.js';
import type { Upload } from './import.js';

export { type ChangeReport, type SceneSound, soundsOfEach };

/** Encoders pad a track by less than this. */
const LENGTH_TOLERANCE_MS = 100;

function sceneWithId(db: Db, id: string): { collection: Collection; scene: Scene } {
  const stored = requireStoredScene(db, id, { evenInherited: true });
  return { collection: stored.seenFrom ?? stored.collection, scene: sceneAt(db, stored) };
}

function lengthWarningsFor(scene: Scene, trackMs: number): Diagnostic[] {
  const sceneMs = sceneLength(scene)?.ms ?? trackMs;
  if (Math.abs(trackMs - sceneMs) <= LENGTH_TOLERANCE_MS) return [];
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
  const outcome =
    trackMs > sceneMs
      ? 'The game stops the track when the scene ends.'
      : 'The rest of the scene plays in silence.';
  const message = `The track lasts ${seconds(trackMs)}, and the scene ${seconds(sceneMs)}. ${outcome}`;
  return [{ severity: 'WARNING', code: 'SOUND_LENGTH', message }];
}

export interface SoundRequest extends Guard {
  /** The mod whose version of the scene gets the track. It is made if need be. */
  into?: string;
}

/** Gives a scene a track, converted to what its game needs. */
export async function importSound(
  store: Store,
  id: string,
  upload: Upload,
  request: SoundRequest,
): Promise<ChangeReport & Numbered> {
  const {
    collection: from,
    scene: { game, name },
  } = sceneWithId(store.reader, id);
  const track = await trackFor(game, name, upload.bytes).catch((error: unknown) =>
    locatingErrors({ file: upload.name }, () => {
      throw error;
    }),
  );
  return transact(store, `sound of ${name}`, request, (tx) => {
    const into =
      request.into && ensureCollection(tx, request.into, { game, gameCollection: gameCollectionOf(from) });
    const { collection, scene } = sceneWithId(tx, into ? idOf({ collectionName: into.name, name }) : id);
    return changeReportOf(storeParts(tx, collection, stepsGivingTrack(tx, collection, name, track)), [
      ...lengthWarningsFor(scene, readSound(upload.bytes).durationMs),
      ...warningsOfTrack(game, name),
    ]);
  });
}

/** Takes away the track that a scene was given, so that it has its game's again. */
export function removeSound(store: Store, id: string, guard: Guard): Promise<ChangeReport & Numbered> {
  return transact(store, 'soundRemove', guard, (tx) => {
    const { collection, scene } = sceneWithId(tx, id);
    const steps = stepsTakingTrack(tx, collection, scene.name);
    if (steps.length === 0)
      throw new InputError('NOT_FOUND', `"${id}" has no track of its own.`, { field: ['id'] });
    return changeReportOf(storeParts(tx, collection, steps));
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
