import { InputError, locatingErrors } from '../../core/input-error.js';
import { type CameraFit, fitCamera, type FitOptions } from '../../stage/fit/fit-camera.js';
import { limitsOf } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import type { Upload } from '../import/import-files.js';
import type { ChangeReport } from './change.js';
import type { Guard } from '../history/commit.js';
import { changeScene, openForChange, type SceneResult } from './edit-scene.js';

export interface CameraImport extends SceneResult {
  fit: CameraFit;
}

/** Replaces a scene's camera by that of a glTF file, as one revision. */
export async function importCamera(
  store: Store,
  id: string,
  { name, bytes }: Upload,
  options: FitOptions & Guard,
): Promise<CameraImport> {
  let fitted!: ReturnType<typeof fitCamera>;
  const result = await changeScene(store, options, async (tx) => {
    const open = await openForChange(tx, id, options);
    if (open.before.format === 'gta4')
      throw new InputError(
        'WRONG_GAME',
        "GTA IV's cameras are in .wad files, which can be read but not written.",
        { field: ['id'] },
      );
    const limits = limitsOf(open.stored.seenFrom ?? open.stored.collection);
    fitted = locatingErrors({ file: name }, () => fitCamera(open.before, bytes, options, limits));
    return [{ ...open, after: fitted.after, kind: 'EDIT', summary: 'cameraImport' }];
  });
  return { ...result, fit: fitted.fit, warnings: [...fitted.warnings, ...result.warnings] };
}

export function cameraReportOf({ id, words, warnings, fit }: CameraImport): ChangeReport & CameraFit {
  return { ...fit, changed: words.length > 0 ? [{ id, changes: words }] : [], warnings };
}
