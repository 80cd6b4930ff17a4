import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import type { GltfFile } from '../../formats/gltf/file.js';
import { readGltf } from '../../formats/gltf/read.js';
import { quote } from '../../formats/x/names.js';
import { sameName } from '../../scenes/records.js';
import { sceneOfCast } from '../../stage/actors/names.js';
import { fitCamera, hasOtherCamera, type CameraFit, type FitOptions } from '../../stage/fit/fit-camera.js';
import { limitsOf } from '../contents/collections.js';
import { earlierScenes, namesHadBy, versionsSinceExport } from '../contents/earlier-scenes.js';
import { parseId } from '../contents/ids.js';
import type { Db, Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { ensureMod } from '../history/new-collections.js';
import { openForChange, type OpenScene } from '../history/open-scene.js';
import type { Guard } from '../history/transact.js';
import { changeScene, editOf, type SceneResult } from './edit-scene.js';
import type { Upload } from './import.js';

export interface CameraImport extends SceneResult {
  fit: CameraFit;
}

export interface GltfTarget extends Guard {
  /** The mod that gets the change to a game's scene, and is made if need be. */
  into?: string;
  /** Takes the file's version also where the scene was edited after the file was made. */
  overwriteEdits?: boolean;
}

export function openTarget(tx: Db, id: string, target: GltfTarget): OpenScene {
  const { collection, name } = parseId(id);
  const { into = collection } = target;
  const mod = sameName(into, collection) ? undefined : ensureMod(tx, into, collection);
  return openForChange(tx, mod ? `${mod.name}/${name}` : id, target);
}

/** Another scene's file may be meant, to borrow its motion, but is more often a slip. */
export function otherSceneWarnings(db: Db, { scene, stored }: OpenScene, file: GltfFile): Diagnostic[] {
  const sources = file.nodes.flatMap((node) => sceneOfCast(node) || []);
  const isOwn = (name: string): boolean => sources.some((source) => sameName(source, name));
  if (sources.length === 0 || namesHadBy(db, stored.asset).some(isOwn)) return [];
  const message = `The file was made from the scene ${quote(sources[0] ?? '')}, and this one is "${scene.name}".`;
  return [{ severity: 'WARNING', code: 'GLTF_OTHER_SCENE', message }];
}

/** For a file whose camera is not the scene's: whether the scene's has changed since the file was made. */
export function isCameraOutdated(
  db: Db,
  { stored }: OpenScene,
  file: GltfFile,
  options: FitOptions,
): boolean {
  const versions = earlierScenes(db, stored.asset, 'dat');
  const [latest, ...others] = versionsSinceExport(versions, 'dat', file);
  if (others.length > 0 && !latest?.isFromGltf) return true;
  for (const { scene } of versions) if (!hasOtherCamera(scene, file, options)) return true;
  return false;
}

function outdatedCameraWarnings(
  db: Db,
  open: OpenScene,
  file: GltfFile,
  options: FitOptions & GltfTarget,
): Diagnostic[] {
  if (!hasOtherCamera(open.scene, file, options) || !isCameraOutdated(db, open, file, options)) return [];
  const cause = "The file is older than your edits of the scene's camera";
  if (!options.overwriteEdits) throw new InputError('GLTF_OUTDATED', `${cause}, so nothing was changed.`);
  return [
    {
      severity: 'WARNING',
      code: 'EDIT_REPLACED',
      message: `${cause}, and replaces them. Undo brings them back.`,
    },
  ];
}

/** Replaces a scene's camera by that of a glTF file, as one revision. */
export async function importCamera(
  store: Store,
  id: string,
  { name, bytes }: Upload,
  options: FitOptions & GltfTarget,
): Promise<CameraImport> {
  const file = await readGltf(bytes, name);
  let fitted!: ReturnType<typeof fitCamera>;
  const result = await changeScene(store, 'cameraImport', options, (tx) => {
    const open = openTarget(tx, id, options);
    if (open.scene.format === 'gta4')
      throw new InputError(
        'WRONG_GAME',
        "GTA IV's cameras are in .wad files, which can be read but not written.",
        { field: ['id'] },
      );
    const limits = limitsOf(open.collection);
    fitted = locatingErrors({ file: name }, () => fitCamera(open.scene, file, options, limits));
    const outdated = locatingErrors({ file: name }, () => outdatedCameraWarnings(tx, open, file, options));
    fitted.warnings.unshift(...otherSceneWarnings(tx, open, file), ...outdated);
    return editOf(tx, open, fitted.after);
  });
  return { ...result, fit: fitted.fit, warnings: [...fitted.warnings, ...result.warnings] };
}

export function cameraReportOf({ id, changes, warnings, fit }: CameraImport): ChangeReport & CameraFit {
  return { ...fit, changed: changes.length > 0 ? [{ id, changes }] : [], warnings };
}
