import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { readGltf } from '../../formats/gltf/read.js';
import { castOf } from '../../scenes/cast.js';
import { sameName } from '../../scenes/records.js';
import { fileOf } from '../../scenes/scene.js';
import { addActor, type ChosenClip, type Direction, updateActor } from '../../stage/actors/direct-actors.js';
import { type ActorFit, fitActors, requireOwnActors } from '../../stage/actors/fit-actors.js';
import { type CameraFit, fitCamera, type FitOptions, hasOtherCamera } from '../../stage/fit/fit-camera.js';
import { limitsOf } from '../contents/collections.js';
import { castModelsOf } from '../contents/stage/cast-models.js';
import type { Db, Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { openForChange } from '../history/open-scene.js';
import type { Guard } from '../history/transact.js';
import { changeScene, editOf, type SceneResult } from './edit-scene.js';
import type { Upload } from './import.js';

export interface ActorsOptions extends Omit<FitOptions, 'keepClock'>, Guard {
  /** Takes the file's camera too, if it has one that differs from the scene's. */
  withCamera?: boolean;
}

export interface ActorsFit {
  actors: ActorFit[];
  /** Null where the scene keeps its camera. */
  camera: CameraFit | null;
}

/** Gives a scene's cast the motion that it has in a glTF file, as one change. */
export async function importActors(
  store: Store,
  id: string,
  { name, bytes }: Upload,
  options: ActorsOptions,
): Promise<SceneResult & ActorsFit> {
  const file = await readGltf(bytes, name);
  let fit!: ActorsFit & { warnings: Diagnostic[] };
  const result = await changeScene(store, 'actorsImport', options, (tx) => {
    const open = openForChange(tx, id, options);
    const { scene, collection } = open;
    requireOwnActors(scene);
    const after = locatingErrors({ file: name }, () => {
      // The camera comes first, since it sets the scene's length. Both keep the file's clock, and so stay in step.
      const filmed =
        options.withCamera && hasOtherCamera(scene, file, options)
          ? fitCamera(scene, file, { ...options, keepClock: true }, limitsOf(collection))
          : undefined;
      const { after, actors, warnings } = fitActors(
        filmed?.after ?? scene,
        file,
        castModelsOf(tx, collection),
      );
      if (!options.withCamera && actors.every(({ outcome }) => outcome === 'ABSENT'))
        throw new InputError(
          'NO_ACTORS',
          "None of its objects has the name of a model that the game or the mod has. In Blender, name each actor after its model, as the scene's own .glb does.",
        );
      fit = { actors, camera: filmed?.fit ?? null, warnings: [...(filmed?.warnings ?? []), ...warnings] };
      return after;
    });
    return editOf(tx, open, after);
  });
  return { ...result, ...fit, warnings: [...fit.warnings, ...result.warnings] };
}

export function actorsReportOf(result: SceneResult & ActorsFit): ChangeReport & ActorsFit {
  const { id, changes, warnings, actors, camera } = result;
  return { actors, camera, changed: changes.length > 0 ? [{ id, changes }] : [], warnings };
}

export interface ClipRequest extends Pick<ChosenClip, 'startMs' | 'loops'> {
  /** The id of a scene or an IFP, such as "sa/ped.ifp". */
  from: string;
  animation: string;
}

export interface ActorRequest extends Omit<Direction, 'clip'>, Guard {
  clip?: ClipRequest | null;
}

function chosenClip(db: Db, { from, animation: name, ...timing }: ClipRequest): ChosenClip {
  const { scene } = locatingErrors({ field: ['clip', 'from'] }, () =>
    openForChange(db, from.replace(/\.ifp$/i, '')),
  );
  const [bytes, held] = [fileOf(scene, 'ifp')?.bytes, scene.ifp?.animations ?? []];
  const animation = held.find((each) => sameName(each.name, name));
  if (bytes && animation) return { ...timing, bytes, animation };
  const names = shortened(
    held.map((each) => each.name),
    30,
  );
  throw new InputError(
    'NOT_FOUND',
    `"${from}" has no animation "${name}". Its animations: ${names.join(', ') || 'none'}.`,
    {
      field: ['clip', 'animation'],
    },
  );
}

/** Adds a model to a scene's cast, or changes the member at an index. */
export async function directActor(
  store: Store,
  id: string,
  who: { model: string } | { index: number; expectedModel?: string | null },
  request: ActorRequest,
): Promise<SceneResult> {
  const warnings: Diagnostic[] = [];
  const result = await changeScene(store, 'model' in who ? 'actorAdd' : 'actorUpdate', request, (tx) => {
    const open = openForChange(tx, id, request);
    if (
      'index' in who &&
      who.expectedModel &&
      !sameName(castOf(open.scene)[who.index]?.model ?? '', who.expectedModel)
    )
      throw new InputError(
        'CAST_CHANGED',
        `The cast has changed, and "${who.expectedModel}" is no longer at that place in it.`,
        { field: ['expectedModel'] },
      );
    const direction = { ...request, clip: request.clip && chosenClip(tx, request.clip) };
    const modelOf = castModelsOf(tx, open.collection);
    const directed =
      'model' in who
        ? addActor(open.scene, who.model, direction, modelOf)
        : updateActor(open.scene, who.index, direction, modelOf);
    warnings.push(...directed.warnings);
    return editOf(tx, open, directed.after);
  });
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
