import { InputError, locatingErrors } from '../../core/input-error.js';
import { CLASSIC } from '../../formats/classic-cut/records.js';
import { GTA4 } from '../../formats/gta4-cut/records.js';
import { renameIfpAnimation } from '../../formats/ifp/edit.js';
import { name } from '../../formats/records/fields.js';
import { updateRow } from '../../formats/records/row-patches.js';
import type { LinePatch } from '../../formats/text/patch.js';
import { castOf } from '../cast.js';
import { rowsOfKind, sameName } from '../records.js';
import { fileOf, patchCut, withBytes, type Scene } from '../scene.js';
import type { Replacement } from './model-replace.js';

function cutPatches(scene: Scene, rename: (animation: string) => string): LinePatch[] {
  const file = scene.cut?.file;
  if (!file) return [];
  return [
    ...rowsOfKind(scene, CLASSIC.model).map((row) =>
      updateRow(file, CLASSIC.model, row, { animations: row.values.animations.map(rename) }),
    ),
    ...rowsOfKind(scene, CLASSIC.uncompress).map((row) =>
      updateRow(file, CLASSIC.uncompress, row, { animation: rename(row.values.animation) }),
    ),
    ...rowsOfKind(scene, GTA4.models).map((row) => {
      const { animation, faceAnimation } = row.values;
      const changes = { animation: rename(animation), faceAnimation: faceAnimation && rename(faceAnimation) };
      return updateRow(file, GTA4.models, row, changes);
    }),
  ].flat();
}

/** Renames an animation in the cast, under `uncompress` and in the IFP. */
export function animationRename(scene: Scene, { from, to }: Replacement): Scene {
  locatingErrors({ field: ['to'] }, () => name.print(to));
  const packaged = scene.ifp?.animations.map((animation) => animation.name) ?? [];
  if (
    !sameName(from, to) &&
    scene.script?.cast.some(({ animation }) => animation && sameName(animation, from))
  ) {
    const message = `The mission script plays "${from}" by that name. Only a script's subtitles can be changed here, so first change main.scm in a script editor, and import it again.`;
    throw new InputError('NEEDS_SCRIPT', message, { field: ['from'] });
  }
  const played = castOf(scene).flatMap((member) =>
    member.animations.flatMap(({ name, faceName }) => (faceName ? [name, faceName] : [name])),
  );
  const known = [...new Set([...played, ...packaged])];
  if (!known.some((other) => sameName(other, from))) {
    const message = `The scene has no animation "${from}". Its animations are: ${known.slice(0, 60).join(', ') || 'none'}.`;
    throw new InputError('NOT_FOUND', message, { field: ['from'] });
  }
  // Renaming a cast's animation to one that only the IFP has, or the reverse, is how the two are joined.
  const holdsBoth = (names: string[]): boolean =>
    [from, to].every((wanted) => names.some((other) => sameName(other, wanted)));
  if (!sameName(from, to) && (holdsBoth(played) || holdsBoth(packaged))) {
    throw new InputError('NAME_TAKEN', `The scene already has an animation "${to}".`, { field: ['to'] });
  }

  const edited = patchCut(
    scene,
    cutPatches(scene, (animation) => (sameName(animation, from) ? to : animation)),
  );
  const ifp = fileOf(scene, 'ifp');
  const index = packaged.findIndex((other) => sameName(other, from));
  if (!ifp || index < 0) return edited;
  return withBytes(
    edited,
    'ifp',
    locatingErrors({ field: ['to'] }, () => renameIfpAnimation(ifp.bytes, index, to)),
  );
}
