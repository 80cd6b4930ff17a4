import { InputError } from '../../core/input-error.js';
import { readX } from '../../formats/x/read.js';
import { zlib } from '../../kinds/codecs.js';
import { xFile } from '../../kinds/x-file.js';
import { describeDifferences } from '../../render/differences.js';
import { changedFiles } from '../../scenes/compare/compare-scenes.js';
import { compareXFiles } from '../../scenes/compare/compare-x-files.js';
import { diffOfFiles } from '../../scenes/compare/unified-diff.js';
import type { SceneFile } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { findAsset, loadFiles, requirePastRevision } from '../contents/assets.js';
import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { storedTrackIn } from '../contents/sound/tracks.js';
import { findStoredScene, requireStoredScene, sceneAt } from '../contents/stored-scene.js';
import type { Db } from '../db/store.js';
import { changedByBoth, differencesBetween } from '../mods/compare.js';
import { fileDifference } from '../mods/file-parts.js';
import type { Part, PartDifference } from '../mods/part.js';
import { differenceOfScenes } from '../mods/scene-parts.js';

export { changeListOf, type ChangeListEntry } from '../mods/change-list.js';
export { gameConflictsOf } from '../mods/game-conflicts.js';

/** How one scene or file differs. */
export interface Compared extends Pick<PartDifference, 'name' | 'kind' | 'diff'> {
  changes: string[];
}

export interface Comparison {
  scenes: Compared[];
  texts: Compared[];
  /** Files of every other kind. */
  files: Compared[];
  /** Notes, font maps and raised limits, in words. */
  settings: string[];
  /** For two mods of one game, the scenes and files that both change. */
  conflicts: string[];
}

function comparisonOf(found: readonly PartDifference[], conflicts: string[] = []): Comparison {
  const of = (wanted: Part['type']): Compared[] =>
    found.flatMap(({ type, name, kind, differences, diff }) =>
      type === wanted ? [{ name, kind, changes: describeDifferences(differences), diff }] : [],
    );
  return {
    scenes: of('scene'),
    texts: of('text'),
    files: of('file'),
    settings: of('value').flatMap(({ changes }) => changes),
    conflicts,
  };
}

const REVISION = /^(.*)@(\d{1,9})$/;

/** "sa/intro1a", or "sa/intro1a@1" unless a scene has that very name. */
function sceneNamed(db: Db, reference: string): Scene {
  const [, id, number] = REVISION.exec(reference) ?? [];
  if (id === undefined || findStoredScene(db, reference))
    return sceneAt(db, requireStoredScene(db, reference, { evenInherited: true }));
  const stored = requireStoredScene(db, id, { evenDeleted: true });
  requirePastRevision(stored.asset, Number(number), 'id');
  return sceneAt(db, stored, Number(number));
}

/** "x/tiny.x" or "x/tiny.x@1", if there is such a file. */
function xFileNamed(db: Db, reference: string): SceneFile | undefined {
  const [, id = reference, number] = REVISION.exec(reference) ?? [];
  const { collection, name } = parseId(id);
  const asset = findAsset(db, collection, xFile.assetKind, name);
  if (asset && number) requirePastRevision(asset, Number(number), 'id');
  return asset && loadFiles(db, asset, number ? Number(number) : undefined)[0];
}

function compareTracks(db: Db, from: string, to: string): PartDifference[] {
  const [before, after] = [from, to].map((id) => {
    const { asset, collection, seenFrom } = requireStoredScene(db, id, { evenInherited: true });
    return storedTrackIn(db, seenFrom ?? collection, asset.name);
  });
  const like = after ?? before;
  return like && before?.sha256 !== after?.sha256
    ? [{ type: 'file', ...fileDifference(like.name, before?.name, after?.name) }]
    : [];
}

function compareOne(db: Db, from: string, to: string): PartDifference[] {
  const [oldX, newX] = [xFileNamed(db, from), xFileNamed(db, to)];
  if (oldX && newX) {
    const diff = diffOfFiles([oldX], [newX]);
    const differences = compareXFiles(readX(oldX.bytes, zlib), readX(newX.bytes, zlib));
    return diff ? [{ type: 'scene', name: newX.slot, kind: 'CHANGED', differences, diff }] : [];
  }
  const [before, after] = [sceneNamed(db, from), sceneNamed(db, to)];
  const scenes: PartDifference[] =
    changedFiles(before, after).length > 0 ? [{ type: 'scene', ...differenceOfScenes(before, after) }] : [];
  // A scene's revisions do not hold its track.
  const isToday = before.name === after.name && !REVISION.test(from) && !REVISION.test(to);
  return [...scenes, ...(isToday ? compareTracks(db, from, to) : [])];
}

/** Compares two scenes, `.x` files or revisions, or two collections. */
export function compare(db: Db, from: string, to: string): Comparison {
  const [fromIsScene, toIsScene] = [from, to].map((reference) => /[/\\]/.test(reference));
  if (fromIsScene !== toIsScene)
    throw new InputError(
      'INVALID_VALUE',
      'Compare a scene with a scene ("sa/intro1a@1"), or a whole game or mod with another ("sa").',
    );
  if (fromIsScene) return comparisonOf(compareOne(db, from, to));

  const [first, second] = [requireCollection(db, from), requireCollection(db, to)];
  if (!first.game || first.game !== second.game)
    throw new InputError(
      'WRONG_GAME',
      `"${first.name}" and "${second.name}" do not hold scenes of one game, so they cannot be compared.`,
    );
  return comparisonOf(differencesBetween(db, first, second), changedByBoth(db, first, second));
}
