import { InputError } from '../../core/input-error.js';
import { renameIfpPackage } from '../../formats/ifp/edit.js';
import { applyPatches, type LinePatch, removeLine } from '../../formats/text/patch.js';
import type { TextDocument } from '../../formats/text/problem.js';
import { classicCastRows, subjectAt } from '../cast.js';
import { allRows, sameName } from '../records.js';
import { fileOf, hasReadOnlyCut, patchCut, type Scene, withBytes } from '../scene.js';
import { dropUnfitScriptChanges } from '../script-lines/edits.js';
import { referencesIn, renumberSubjects } from '../subjects.js';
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

/**
 * A row that was commented out goes as a removed member would. Prose may or may not have been counted by whoever
 * numbered the references, so it goes only where that makes no difference.
 */
function removeCastComments(scene: Scene): Scene {
  if (scene.format === 'gta4' || !scene.cut) return scene;
  const { cut } = scene;
  const rows = classicCastRows(cut);
  const references = allRows(scene).flatMap(referencesIn);
  const last = references.reduce((highest, { subject }) => Math.max(highest, subject), -1);
  const comments = cut.castComments.map(({ at, isRow }) => ({
    at,
    isRow,
    subject: subjectAt(cut, at, rows.filter((row) => row.at < at).length),
  }));
  if (comments.some(({ isRow, subject }) => !isRow && subject <= last)) return scene;
  const gone = comments.flatMap(({ isRow, subject }) => (isRow ? [subject] : []));
  return patchCut(scene, [
    ...comments.map(({ at }) => removeLine(at)),
    ...renumberSubjects(scene, 0, (subject) =>
      gone.includes(subject) ? null : subject - gone.filter((other) => other < subject).length,
    ),
  ]);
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
  if (hasReadOnlyCut(scene)) return repairPackageName(repairSpelling(scene, 'dat'));
  const spelled = repairSpelling(
    removeCastComments(repairSpelling(dropUnfitScriptChanges(scene), 'cut')),
    'dat',
  );
  return repairPackageName(spelled.format !== 'gta4' && spelled.cut ? sortSubtitles(spelled) : spelled);
}
