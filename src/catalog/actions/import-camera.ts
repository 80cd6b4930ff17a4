import { InputError, locatingErrors } from '../../core/input-error.js';
import { readGltf } from '../../formats/gltf/read.js';
import { fitCamera, type CameraFit, type FitOptions } from '../../stage/fit/fit-camera.js';
import { limitsOf } from '../contents/collections.js';
import type { Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { openForChange } from '../history/open-scene.js';
import type { Guard } from '../history/transact.js';
import { changeScene, editOf, type SceneResult } from './edit-scene.js';
import type { Upload } from './import.js';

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
  const file = await readGltf(bytes, name);
  let fitted!: ReturnType<typeof fitCamera>;
  const result = await changeScene(store, 'cameraImport', options, (tx) => {
    const open = openForChange(tx, id, options);
    if (open.scene.format === 'gta4')
      throw new InputError(
        'WRONG_GAME',
        "GTA IV's cameras are in .wad files, which can be read but not written.",
        { field: ['id'] },
      );
    const limits = limitsOf(open.collection);
    fitted = locatingErrors({ file: name }, () => fitCamera(open.scene, file, options, limits));
    return editOf(tx, open, fitted.after);
  });
  return { ...result, fit: fitted.fit, warnings: [...fitted.warnings, ...result.warnings] };
}

export function cameraReportOf({ id, changes, warnings, fit }: CameraImport): ChangeReport & CameraFit {
  return { ...fit, changed: changes.length > 0 ? [{ id, changes }] : [], warnings };
}
