import { modelFromDff } from '../../animation/model/from-dff.js';
import type { Model } from '../../animation/model/model.js';
import { type Diagnostic, isError } from '../../core/diagnostic.js';
import { GAMES } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { baseNameOf } from '../../disk/source.js';
import { readDff } from '../../formats/renderware/dff.js';
import { readTxd } from '../../formats/renderware/txd.js';
import type { Misfit } from '../../scenes/model-fit.js';
import { stemOf } from '../../scenes/scene-file.js';
import type { Scene } from '../../scenes/scene.js';
import { requireCollection } from '../contents/collections.js';
import { parseId } from '../contents/ids.js';
import { findScenes, scenesWithInherited } from '../contents/look-ups/scenes.js';
import { misfitsIn, missingTexturesOf, nameFaultsIn, sceneWithId } from '../contents/model-fit.js';
import { searchOrderOf } from '../contents/overlay.js';
import { texturesFor } from '../contents/stage/models.js';
import type { Db } from '../db/store.js';
import type { Upload } from './import.js';

export interface FitRequest {
  dff: Upload;
  /** Takes the place of the model's own dictionary. */
  txd?: Upload;
  /** The model that it stands in for, where that is not the file's name. */
  as?: string;
  /** Only this game or mod, in place of all. */
  collection?: string;
}

export interface SceneVerdict {
  id: string;
  verdict: 'FITS' | 'FLAWED' | 'BREAKS' | 'UNTRIED';
  misfits: Omit<Misfit, 'isOld'>[];
}

export interface ModelFit {
  model: string;
  isSkinned: boolean;
  boneCount: number;
  /** Whether any scene would. */
  breaks: boolean;
  scenes: SceneVerdict[];
  /** Of its name. */
  diagnostics: Diagnostic[];
}

function verdictOn({ ifp }: Scene, misfits: readonly Misfit[]): SceneVerdict['verdict'] {
  if (misfits.some(({ breaks }) => breaks)) return 'BREAKS';
  return !ifp ? 'UNTRIED' : misfits.length > 0 ? 'FLAWED' : 'FITS';
}

/** Tries a model in each scene that casts its name. `drawnIn` gives it with the textures that a scene would find. */
export async function fitModel(
  db: Db,
  request: FitRequest,
): Promise<{ fit: ModelFit; drawnIn: ReadonlyMap<string, Model> }> {
  const { dff: file, txd } = request;
  const dff = locatingErrors({ file: file.name }, () => readDff(file.bytes));
  const own = txd && locatingErrors({ file: txd.name }, () => readTxd(txd.bytes).textures);
  const model = stemOf(baseNameOf({ path: (request.as ?? file.name).trim() }));
  const only = request.collection === undefined ? undefined : requireCollection(db, request.collection);
  const rows = (only ? scenesWithInherited(db, only, { model }) : findScenes(db, [{ model }])).filter(
    ({ game }) => GAMES[game].ifpLoading === 'package',
  );
  if (rows.length === 0)
    throw new InputError(
      'NOT_FOUND',
      `No San Andreas scene${only ? ` of "${only.name}"` : ''} casts "${model}", so there is nothing to try it in.`,
      { field: ['as'] },
    );

  const scenes: SceneVerdict[] = [];
  const drawnIn = new Map<string, Model>();
  const diagnostics = new Map<string, Diagnostic>();
  for (const [name, group] of groupBy(rows, ({ id }) => parseId(id).collection)) {
    const collection = requireCollection(db, name);
    const textures = (await texturesFor(db, searchOrderOf(collection), [model], own)).get(model) ?? [];
    const drawn = modelFromDff(dff, textures);
    const rig = { bones: drawn.bones, missingTextures: missingTexturesOf(dff, textures) };
    for (const { id } of group) {
      const scene = sceneWithId(db, id);
      const misfits = misfitsIn(db, collection, scene, model, rig);
      scenes.push({
        id,
        verdict: verdictOn(scene, misfits),
        misfits: misfits.map(({ isOld: _, ...misfit }) => misfit),
      });
      drawnIn.set(id, drawn);
    }
    for (const fault of await nameFaultsIn(db, collection, [model])) diagnostics.set(fault.message, fault);
  }
  const { bones, meshes } = modelFromDff(dff);
  const fit = {
    model,
    isSkinned: meshes.some(({ skin }) => skin),
    boneCount: bones.length,
    breaks: scenes.some(({ verdict }) => verdict === 'BREAKS') || [...diagnostics.values()].some(isError),
    scenes,
    diagnostics: [...diagnostics.values()],
  };
  return { fit, drawnIn };
}
