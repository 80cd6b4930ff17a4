import { renameIfpPackage } from '../../formats/ifp/edit.js';
import { InputError } from '../../core/input-error.js';
import { applyPatches, type LinePatch } from '../../formats/text/patch.js';
import type { TextDocument } from '../../formats/text/problem.js';
import { sameName } from '../records.js';
import { fileOf, withBytes, type Scene } from '../scene.js';
import { sortSubtitles } from './subtitles.js';

// One repair can uncover another: a heading put right makes the game read the rows below it.
const MOST_PASSES = 4;

function repairsOf({ problems }: TextDocument): LinePatch[] | null {
  const fixes = problems.flatMap(({ fix }) => (fix ? [fix] : []));
  if (fixes.length === 0) return null;
  const rewritten = new Set<number>();
  return fixes.flat().filter(({ at, remove }) => remove === 0 || (!rewritten.has(at) && rewritten.add(at)));
}

function repairSpelling(scene: Scene, role: 'cut' | 'dat'): Scene {
  let repaired = scene;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const document = role === 'cut' ? repaired.cut : repaired.camera;
    const patches = document && repairsOf(document);
    if (!patches) break;
    repaired = withBytes(repaired, role, applyPatches(document.file, patches));
  }
  return repaired;
}

function repairPackageName(scene: Scene): Scene {
  const file = fileOf(scene, 'ifp');
  if (!file || !scene.ifp || sameName(scene.ifp.name, scene.name)) return scene;
  try {
    return withBytes(scene, 'ifp', renameIfpPackage(file.bytes, scene.name));
  } catch (error) {
    // A scene name that no package can hold has no one right repair; its diagnostic stays.
    if (error instanceof InputError) return scene;
    throw error;
  }
}

/** Repairs what has one right repair: spellings, encoding, key counts, subtitle order and the package name. */
export function normalize(scene: Scene): Scene {
  const spelled = repairSpelling(repairSpelling(scene, 'cut'), 'dat');
  return repairPackageName(spelled.game !== 'GTA4' && spelled.cut ? sortSubtitles(spelled) : spelled);
}
