// The game finds a track by its scene's name, so a track is a part of its own. These keep the two together.
import type { Code } from '../../core/codes/index.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES, type Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { scenesPlaying } from '../../core/tracks.js';
import { readSound } from '../../formats/sound/read.js';
import type { SoundFormat } from '../../formats/sound/sound.js';
import { trackFile } from '../../kinds/sound.js';
import { roleOf, type SceneFile } from '../../scenes/scene-file.js';
import { bytesOf, findAsset, ownFileOf } from '../contents/assets.js';
import { requireGame, type Collection } from '../contents/collections.js';
import { ELSEWHERE } from '../contents/mod-paths.js';
import { storedTrackIn, trackNamesOf } from '../contents/sound/tracks.js';
import { requireStoredScene } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import { filePartOf, pathOf } from './file-parts.js';
import type { FilePart, PartStep } from './part.js';
import { partAt } from './parts.js';

const removalOf = (before: FilePart): PartStep => ({ kind: 'DELETE', before, after: undefined });

export function heldTracksOf(db: Db, collection: Collection, scene: string): FilePart[] {
  return trackNamesOf(requireGame(collection), scene).flatMap(
    (file) =>
      (partAt(db, findAsset(db, collection.name, trackFile.assetKind, file)) as FilePart | undefined) ?? [],
  );
}

export function scenesSharingTrack(game: Game, scene: string): string[] {
  const { tracks } = GAMES[game];
  return scenesPlaying(tracks, tracks?.get(scene)?.file).filter((name) => name !== scene);
}

/** A sound as the track of a scene of this name. It takes seconds, so it is done before a transaction. */
export async function trackFor(game: Game, scene: string, sound: Uint8Array): Promise<SceneFile> {
  const needed = GAMES[game].tracks?.get(scene)?.file;
  const name = needed ?? `${scene}.${readSound(sound).format}`;
  const { convertSound } = await import('../../kinds/sound-codecs.js');
  const bytes = await convertSound(sound, needed ? (roleOf({ slot: name }) as SoundFormat) : undefined);
  return { name, slot: name, bytes };
}

export function stepsGivingTrack(db: Db, collection: Collection, scene: string, file: SceneFile): PartStep[] {
  const track = GAMES[requireGame(collection)].tracks?.get(scene);
  const held = heldTracksOf(db, collection, scene);
  const before = held.find(({ name }) => name === file.name);
  const isLoose = track !== undefined && track.record === undefined;
  const path = isLoose
    ? before
      ? pathOf(before)
      : trackFile.modFolder + file.name
    : ELSEWHERE.track + file.name;
  const after = filePartOf(trackFile.assetKind, file.name, ownFileOf(file, { path }));
  return [...held.filter((part) => part !== before).map(removalOf), { kind: 'EDIT', before, after }];
}

/** A track that was read out of the mod's pack stays, as the pack does. */
export function stepsTakingTrack(db: Db, collection: Collection, scene: string): PartStep[] {
  return heldTracksOf(db, collection, scene)
    .filter((part) => !pathOf(part).startsWith(ELSEWHERE.extracted))
    .map(removalOf);
}

/** For a scene that goes away. A track stays while other scenes play it. */
export function stepsLeavingTrack(db: Db, collection: Collection, scene: string): PartStep[] {
  const isShared = scenesSharingTrack(requireGame(collection), scene).length > 0;
  return isShared ? [] : stepsTakingTrack(db, collection, scene);
}

/** What the game will make of a track for a scene of this name. */
export function warningsOfTrack(game: Game, scene: string): Diagnostic[] {
  const { tracks, title, mods, spareSceneNames = [] } = GAMES[game];
  const others = scenesSharingTrack(game, scene);
  const warning = (code: Code, message: string): Diagnostic[] => [{ severity: 'WARNING', code, message }];
  if (others.length > 0)
    return warning(
      'SOUND_SHARED',
      `The game plays this track in other scenes too, so they get the new sound as well: ${others.join(', ')}.`,
    );
  if (tracks?.has(scene)) return [];
  const unshipped = tracks
    ? `${title} has no track for a scene named "${scene}"`
    : `The sound of ${title} cannot be replaced`;
  return mods?.hasTryScript
    ? warning(
        'SOUND_BY_SCRIPT',
        `${unshipped}, so only the mod's own script will play this one. For the game itself to play it, give the scene a spare name (${spareSceneNames.join(', ')}).`,
      )
    : warning(
        'SOUND_NOT_SHIPPED',
        `${unshipped}, so this one is only for listening here. An installable mod will not have it.`,
      );
}

/** For a scene that has just come to its name, and brings no track. */
export function warningsOfFoundTrack(db: Db, collection: Collection, scene: string): Diagnostic[] {
  return (collection.base ? heldTracksOf(db, collection, scene) : []).map(({ name }) => ({
    severity: 'WARNING',
    code: 'SOUND_FOUND',
    message: `"${collection.name}" already has a track ${name}, so "${scene}" will play it. Remove that track if it was meant for another scene.`,
  }));
}

/** Gives a renamed or copied scene its track in `to`. With no steps, the track was left behind. */
export type TrackCarrier = (db: Db, to: Collection) => { steps: PartStep[]; warnings: Diagnostic[] };

/** Makes the track that a scene's collection holds for it ready for the scene's new name. */
export async function trackCarrierFor(db: Db, id: string, newName?: string | null): Promise<TrackCarrier> {
  const { asset, collection, seenFrom, game } = requireStoredScene(db, id, { evenInherited: true });
  const [from, scene] = [seenFrom ?? collection, (newName ?? asset.name).toLowerCase()];
  const held = storedTrackIn(db, from, asset.name);
  const nothing = { steps: [], warnings: [] };
  if (held?.collection !== from.name)
    return (tx, to) => ({
      steps: [],
      warnings: scene === asset.name ? [] : warningsOfFoundTrack(tx, to, scene),
    });

  const bytes = bytesOf(db, held);
  const track =
    scene === asset.name
      ? { name: held.slot, slot: held.slot, bytes }
      : await trackFor(game, scene, bytes).catch((error: unknown) => {
          if (error instanceof InputError) return error;
          throw error;
        });
  const leftBehind = (why: string): ReturnType<TrackCarrier> => {
    const message = `"${scene}" does not get the track ${held.name}. ${why}`;
    return { steps: [], warnings: [{ severity: 'WARNING', code: 'SOUND_LEFT_BEHIND', message }] };
  };
  return (tx, to) => {
    const theirs = storedTrackIn(tx, to, scene);
    // A game's sound is not a mod's to ship.
    if (theirs?.sha256 === held.sha256 || (!from.base && to.name !== from.name)) return nothing;
    if (track instanceof InputError) return leftBehind(track.message);
    if (theirs?.collection === to.name) return leftBehind(`"${to.name}" has a track for that name already.`);
    if (storedTrackIn(tx, from, asset.name)?.sha256 !== held.sha256)
      return leftBehind('Someone has changed it meanwhile.');
    return { steps: stepsGivingTrack(tx, to, scene, track), warnings: warningsOfTrack(game, scene) };
  };
}
