import type { Game } from '../core/game.js';
import { InputError } from '../core/input-error.js';
import { shortened } from '../core/wording.js';
import { readX } from '../formats/x/read.js';
import { zlib } from '../kinds/codecs.js';
import { xFile } from '../kinds/x-file.js';
import { describeDifferences } from '../render/differences.js';
import { changedFiles, compareScenes } from '../scenes/compare/compare-scenes.js';
import { compareTexts } from '../scenes/compare/compare-texts.js';
import { compareXFiles } from '../scenes/compare/compare-x-files.js';
import { diffOfFiles, diffOfLines, unifiedDiff } from '../scenes/compare/unified-diff.js';
import { sameContent, type SceneFile } from '../scenes/scene-file.js';
import { openScene, type Scene } from '../scenes/scene.js';
import {
  findAsset,
  loadFiles,
  requirePastRevision,
  SCENE_KIND,
  type StoredFile,
  withBytesLoaded,
} from './contents/assets.js';
import { type Collection, findCollection, requireCollection } from './contents/collections.js';
import type { Db } from './db/store.js';
import { parseId } from './contents/ids.js';
import { filesByScene, type Overlay, overlayOf } from './contents/overlay.js';
import { sceneFilesOf } from './stock.js';
import { findStoredScene, requireStoredScene, wholeSceneAt } from './contents/stored-scene.js';
import { textsOf } from './contents/text/game-text.js';
import { knownKeys } from './contents/text/stored-lines.js';

export interface SceneComparison {
  name: string;
  kind: 'ADDED' | 'REMOVED' | 'CHANGED';
  changes: string[];
  diff: string;
}

export interface TextComparison {
  name: string;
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
    return (await wholeSceneAt(db, await requireStoredScene(db, reference, { evenInherited: true }))).scene;
  const stored = await requireStoredScene(db, id, { evenDeleted: true });
  requirePastRevision(stored.asset, Number(number), 'id');
  return (await wholeSceneAt(db, stored, Number(number))).scene;
}

/** Each scene that differs between two overlays. Padding alone is no difference. */
export function* differingScenes(db: Db, game: Game, from: Overlay, to: Overlay): Iterable<[Scene, Scene]> {
  const [was, is] = [filesByScene(from), filesByScene(to)];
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

// A translation changes every string of the game.
const MOST_TEXT_CHANGES = 1000;

/** Each GXT that differs between two collections. */
async function differingTexts(db: Db, from: Collection | null, to: Collection): Promise<TextComparison[]> {
  const [was, is] = [from ? await textsOf(db, from) : [], await textsOf(db, to)];
  const comparisons: TextComparison[] = [];
  let keys: string[] | undefined;
  for (const language of [...new Set([...was, ...is].map((text) => text.language))].sort()) {
    const [before, after] = [was, is].map((texts) => texts.find((text) => text.language === language));
    const name = `${language}.gxt`;
    if (!before || !after) {
      const diff = `Binary files ${before ? `a/${name}` : '/dev/null'} and ${after ? `b/${name}` : '/dev/null'} differ\n`;
      comparisons.push({ name, changes: [`${name} ${after ? 'added' : 'removed'}`], diff });
    } else if (before.gxt.tables !== after.gxt.tables) {
      const differences = compareTexts(before.gxt, after.gxt, language, (keys ??= await knownKeys(db)));
      const changes = shortened(describeDifferences(differences), MOST_TEXT_CHANGES);
      if (changes.length > 0) comparisons.push({ name, changes, diff: diffOfLines(name, differences) });
    }
  }
  return comparisons;
}

async function compareCollections(db: Db, from: Collection, to: Collection): Promise<Comparison> {
  const { game } = from;
  if (!game || game !== to.game) {
    throw new InputError(
      'WRONG_GAME',
      `"${from.name}" and "${to.name}" do not hold scenes of one game, so they cannot be compared.`,
    );
  }
  const [first, second] = [await sceneFilesOf(db, from), await sceneFilesOf(db, to)];
  const scenes = Array.from(differingScenes(db, game, first, second), (pair) => comparisonOf(...pair));
  const texts = await differingTexts(db, from, to);
  const { base } = from;
  if (!base || base !== to.base || from.name === to.name) return { scenes, texts, conflicts: [] };

  const changedBy = async (mod: Collection, files: Overlay): Promise<string[]> => [
    ...Array.from(
      differingScenes(db, game, overlayOf(db, [base], SCENE_KIND), files),
      ([scene]) => scene.name,
    ),
    ...(await differingTexts(db, await findCollection(db, base), mod)).map(({ name }) => name),
  ];
  const changedByFirst = new Set(await changedBy(from, first));
  return {
    scenes,
    texts,
    conflicts: (await changedBy(to, second)).filter((name) => changedByFirst.has(name)),
  };
}

/** "x/tiny.x" or "x/tiny.x@1", if there is such a file. */
function xFileNamed(db: Db, reference: string): SceneFile | undefined {
  const [, id = reference, number] = /^(.*)@(\d{1,9})$/.exec(reference) ?? [];
  const { collection, name } = parseId(id);
  const asset = findAsset(db, collection, xFile.assetKind, name);
  if (asset && number) requirePastRevision(asset, Number(number), 'id');
  return asset && loadFiles(db, asset, number ? Number(number) : undefined)[0];
}

function compareAnimationFiles(before: SceneFile, after: SceneFile): SceneComparison[] {
  const diff = diffOfFiles([before], [after]);
  const changes = describeDifferences(compareXFiles(readX(before.bytes, zlib), readX(after.bytes, zlib)));
  return diff ? [{ name: after.slot, kind: 'CHANGED', changes, diff }] : [];
}

/** Compares two scenes, `.x` files or revisions, or two collections. */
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
  const [oldX, newX] = [xFileNamed(db, from), xFileNamed(db, to)];
  if (oldX && newX) return { scenes: compareAnimationFiles(oldX, newX), texts: [], conflicts: [] };
  const [before, after] = [await sceneNamed(db, from), await sceneNamed(db, to)];
  return {
    scenes: changedFiles(before, after).length > 0 ? [comparisonOf(before, after)] : [],
    texts: [],
    conflicts: [],
  };
}
