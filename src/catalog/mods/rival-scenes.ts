// Two mods may each have a new scene of one name. What was made for only one of them must not join the other unasked.
import { GAMES } from '../../core/game.js';
import { idOfKey } from '../../formats/gxt/look-up.js';
import type { Merger } from '../../scenes/merge/three-way.js';
import { subtitlesOf } from '../../scenes/subtitles.js';
import { type Collection, requireGame } from '../contents/collections.js';
import { sceneOfFiles } from '../contents/laid-over.js';
import { gameFilesOfScene } from '../contents/overlay.js';
import type { Db } from '../db/store.js';
import { keyOf, type Part, type ScenePart } from './part.js';
import { scenePartOf } from './scene-parts.js';
import { heldTracksOf } from './scene-tracks.js';
import { addedKeysOf, otherSceneShowing } from './scene-words.js';
import { textPartOf } from './text-parts.js';

type Merged = Map<string, Part | undefined>;
type Both<T> = Record<'a' | 'b', T>;

const loserOf = (merger: Merger, subject: string, shown: Both<string | null>): 'a' | 'b' =>
  merger.conflict(subject, { base: null, ...shown }) === 'a' ? 'b' : 'a';

function settleTracks(
  db: Db,
  merger: Merger,
  merged: Merged,
  mods: Both<Collection>,
  scene: string,
  isDisputed: boolean,
): void {
  const tracks = { a: heldTracksOf(db, mods.a, scene), b: heldTracksOf(db, mods.b, scene) };
  const [a = null, b = null] = [tracks.a[0]?.name, tracks.b[0]?.name];
  // Tracks of one file name have been merged as any file is.
  if (a === b || !((a && b) || isDisputed)) return;
  for (const part of tracks[loserOf(merger, 'its track', { a, b })]) merged.set(keyOf(part), undefined);
}

function withoutLosingFiles(
  merger: Merger,
  scene: ScenePart,
  sides: Both<Map<string, Part>>,
): ScenePart | undefined {
  const files = scene.files.filter(({ slot, name }) => {
    const nameIn = (side: 'a' | 'b'): string | null =>
      (sides[side].get(keyOf(scene)) as ScenePart).files.some((own) => own.slot === slot) ? name : null;
    const shown = { a: nameIn('a'), b: nameIn('b') };
    return shown.a === shown.b || shown[loserOf(merger, slot, shown)] === null;
  });
  return files.length === scene.files.length ? scene : scenePartOf(scene.name, files);
}

function dropLosingWords(db: Db, merged: Merged, mods: Both<Collection>, { name, files }: ScenePart): void {
  const { text: format } = GAMES[requireGame(mods.a)];
  const shown = subtitlesOf(sceneOfFiles(db, mods.a, name, files)).map(({ key }) => key.toUpperCase());
  const both = [mods.a, mods.b];
  const lost = both
    .flatMap((mod) => addedKeysOf(db, mod, name))
    .filter((key) => !shown.includes(key) && !both.some((mod) => otherSceneShowing(db, mod, name, key)))
    .map((key) => idOfKey(format, key));
  for (const [key, part] of merged) {
    if (part?.type !== 'text') continue;
    const lines = part.lines.filter((line) => !lost.includes(idOfKey(format, line.key)));
    if (lines.length < part.lines.length) merged.set(key, textPartOf(part.name, { ...part, lines }));
  }
}

export function settleRivalScenes(
  db: Db,
  merger: Merger,
  merged: Merged,
  mods: Both<Collection>,
  sides: Both<Map<string, Part>>,
): void {
  const disputed = new Set(merger.conflicts.map(({ within }) => within));
  for (const [key, scene] of merged) {
    if (scene?.type !== 'scene' || !sides.a.has(key) || !sides.b.has(key)) continue;
    if (gameFilesOfScene(db, mods.a, scene.name).length > 0) continue;
    merger.within = scene.name;
    settleTracks(db, merger, merged, mods, scene.name, disputed.has(scene.name));
    if (!disputed.has(scene.name)) continue;
    const kept = withoutLosingFiles(merger, scene, sides);
    merged.set(key, kept);
    if (kept) dropLosingWords(db, merged, mods, kept);
  }
}
