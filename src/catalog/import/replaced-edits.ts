import type { Diagnostic } from '../../core/diagnostic.js';
import { sameContent, type SceneFile } from '../../scenes/scene-file.js';
import type { Asset } from '../assets.js';
import type { Db } from '../database/store.js';
import { idOf } from '../ids.js';
import { wasImported, type LoadedFile } from './import-run.js';

/** A warning if `file` takes the place of one that was edited in the catalog. Ask before `rememberImport`. */
export function replacedEdits(
  tx: Db,
  asset: Asset,
  current: SceneFile | undefined,
  file: LoadedFile,
): Diagnostic[] {
  if (!current || wasImported(tx, asset.collectionName, current) || sameContent(current, file)) return [];
  const id = idOf({ ...asset, name: asset.kind === 'GXT' ? current.slot : asset.name });
  const undo = { SCENE: 'sceneRevert', X_FILE: 'animationFileRevert', GXT: 'textRevert' }[asset.kind];
  const message = `This replaces a ${current.name} that was edited in the catalog. That was revision ${asset.revision} of "${id}": ${undo} brings it back.`;
  return [{ severity: 'WARNING', code: 'EDIT_REPLACED', message, file: file.planned.source.label }];
}

/** Unlike a scene's, the name of a `.x` file says little: many different ones are called model.x. */
export function replacedModel(asset: Asset, file: LoadedFile): Diagnostic {
  const message = `This replaces a different "${idOf(asset)}", which stays as revision ${asset.revision}. To keep two models of one name apart, import the folder that holds both.`;
  return { severity: 'WARNING', code: 'FILE_REPLACED', message, file: file.planned.source.label };
}
