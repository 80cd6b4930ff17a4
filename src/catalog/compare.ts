import type { Game } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import { changedFiles, compareScenes } from '../scenes/compare/compare-scenes.js';
import { describeDifferences } from '../render/differences.js';
import { unifiedDiff } from '../scenes/compare/unified-diff.js';
import { sameContent } from '../scenes/scene-file.js';
import { openScene, type Scene } from '../scenes/scene.js';
import { requirePastRevision, withBytesLoaded, type StoredFile } from './assets.js';
import { requireCollection, type Collection } from './collections.js';
import { differingTexts, type TextComparison } from './compare-texts.js';
import { currentFiles, layersOf } from './current-files.js';
import type { Db } from './database/store.js';
import { findStoredScene, requireStoredScene, wholeSceneAt } from './stored-scene.js';

export interface SceneComparison {
  name: string;
  kind: 'ADDED' | 'REMOVED' | 'CHANGED';
  changes: string[];
  diff: string;
}

export interface Comparison {
  scenes: SceneComparison[];
  texts: TextComparison[];
  /** For two mods of one game, the scenes and text files that both change. */
  conflicts: string[];
}

function comparisonOf(before: Scene, after: Scene): SceneComparison {
  const kind = before.files.length === 0 ? 'ADDED' : after.files.length === 0 ? 'REMOVED' : 'CHANGED';
  return {
    name: after.name,
    kind,
    changes: describeDifferences(compareScenes(before, after)),
    diff: unifiedDiff(before, after),
  };
}

/** "sa/intro1a", or "sa/intro1a@1" unless a scene has that very name. */
async function sceneNamed(db: Db, reference: string): Promise<Scene> {
  const [, id, number] = /^(.*)@(\d{1,9})$/.exec(reference) ?? [];
  if (id === undefined || (await findStoredScene(db, reference)))
    return (await wholeSceneAt(db, await requireStoredScene(db, reference))).scene;
  const stored = await requireStoredScene(db, id, { evenDeleted: true });
  requirePastRevision(stored.asset, Number(number), 'id');
  return (await wholeSceneAt(db, stored, Number(number))).scene;
}

function filesByScene(db: Db, layers: string[]): Map<string, StoredFile[]> {
  const scenes = new Map<string, StoredFile[]>();
  for (const file of currentFiles(db, layers, 'SCENE').values()) {
    scenes.set(file.assetName, [...(scenes.get(file.assetName) ?? []), file]);
  }
  return scenes;
}

/** Each scene that differs between two stacks of collections. Padding alone is no difference. */
function* differingScenes(db: Db, game: Game, from: string[], to: string[]): Iterable<[Scene, Scene]> {
  const [was, is] = [filesByScene(db, from), filesByScene(db, to)];
  const hashes = (files: StoredFile[] = []): string =>
    files
      .map((file) => file.sha256)
      .sort()
      .join();
  for (const name of [...new Set([...was.keys(), ...is.keys()])].sort()) {
    if (hashes(was.get(name)) === hashes(is.get(name))) continue;
    const open = (files: StoredFile[] = []): Scene => openScene(name, game, withBytesLoaded(db, files));
    const [before, after] = [open(was.get(name)), open(is.get(name))];
    const differs = changedFiles(before, after).some(
      (pair) => !pair.before || !pair.after || !sameContent(pair.before, pair.after),
    );
    if (differs) yield [before, after];
  }
}

function compareCollections(db: Db, from: Collection, to: Collection): Comparison {
  const { game } = from;
  if (!game || game !== to.game) {
    throw new InputError(
      'WRONG_GAME',
      `"${from.name}" and "${to.name}" do not hold scenes of one game, so they cannot be compared.`,
    );
  }
  const scenes = Array.from(differingScenes(db, game, layersOf(from), layersOf(to)), (pair) =>
    comparisonOf(...pair),
  );
  const texts = differingTexts(db, from, layersOf(from), layersOf(to));
  const { base } = from;
  if (!base || base !== to.base || from.name === to.name) return { scenes, texts, conflicts: [] };

  const changedBy = (mod: Collection): string[] => [
    ...Array.from(differingScenes(db, game, [base], layersOf(mod)), ([scene]) => scene.name),
    ...differingTexts(db, mod, [base], layersOf(mod)).map(({ name }) => name),
  ];
  const changedByFirst = new Set(changedBy(from));
  return { scenes, texts, conflicts: changedBy(to).filter((name) => changedByFirst.has(name)) };
}

/** Compares two scenes or revisions, or two collections. */
export async function compare(db: Db, from: string, to: string): Promise<Comparison> {
  const [fromIsScene, toIsScene] = [from, to].map((reference) => /[/\\]/.test(reference));
  if (fromIsScene !== toIsScene) {
    throw new InputError(
      'INVALID_VALUE',
      'Compare a scene with a scene ("sa/intro1a@1"), or a collection with a collection ("sa").',
    );
  }
  if (!fromIsScene)
    return compareCollections(db, await requireCollection(db, from), await requireCollection(db, to));
  const [before, after] = [await sceneNamed(db, from), await sceneNamed(db, to)];
  return {
    scenes: changedFiles(before, after).length > 0 ? [comparisonOf(before, after)] : [],
    texts: [],
    conflicts: [],
  };
}
