import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError, locatingErrors } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import { readGltf } from '../../formats/gltf/read.js';
import { castOf } from '../../scenes/cast.js';
import { sameName } from '../../scenes/records.js';
import { fileOf, type Scene } from '../../scenes/scene.js';
import { addActor, type ChosenClip, type Direction, updateActor } from '../../stage/actors/direct-actors.js';
import { type ActorFit, fitActors, requireOwnActors } from '../../stage/actors/fit-actors.js';
import { type CameraFit, fitCamera, type FitOptions, hasOtherCamera } from '../../stage/fit/fit-camera.js';
import { limitsOf } from '../contents/collections.js';
import { earlierScenes, versionsSinceExport } from '../contents/earlier-scenes.js';
import { castModelsOf } from '../contents/stage/cast-models.js';
import type { Db, Store } from '../db/store.js';
import type { ChangeReport } from '../history/commit.js';
import { openForChange } from '../history/open-scene.js';
import type { Guard } from '../history/transact.js';
import { changeScene, editOf, type SceneResult } from './edit-scene.js';
import { type GltfTarget, isCameraOutdated, openTarget, otherSceneWarnings } from './import-camera.js';
import type { Upload } from './import.js';

export interface ActorsOptions extends Omit<FitOptions, 'keepClock'>, GltfTarget {
  /** Takes the file's camera too, if it has one that differs from the scene's. */
  withCamera?: boolean;
}

export interface ActorsFit {
  actors: ActorFit[];
  /** Null where the scene keeps its camera. */
  camera: CameraFit | null;
}

function outdatedWarnings(names: string[]): Diagnostic[] {
  const message = `The file is older than your edits of ${shortened(names, 10).join(', ')}, so those edits stay.`;
  return names.length > 0 ? [{ severity: 'WARNING', code: 'GLTF_OUTDATED', message }] : [];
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
    const open = openTarget(tx, id, options);
    const { scene, collection } = open;
    requireOwnActors(scene);
    const after = locatingErrors({ file: name }, () => {
      const differs = options.withCamera && hasOtherCamera(scene, file, options);
      const isOldCamera = differs && !options.overwriteEdits && isCameraOutdated(tx, open, file, options);
      const earlier = options.overwriteEdits ? [] : earlierScenes(tx, open.stored.asset, 'ifp');
      // The camera comes first, since it sets the scene's length. Both keep the file's clock, and so stay in step.
      const filmed =
        differs && !isOldCamera
          ? fitCamera(scene, file, { ...options, keepClock: true }, limitsOf(collection))
          : undefined;
      const modelOf = castModelsOf(tx, collection);
      const { after, actors, outdated, warnings } = fitActors(
        filmed?.after ?? scene,
        file,
        modelOf,
        earlier,
        versionsSinceExport(earlier, 'ifp', file),
      );
      if (!options.withCamera && outdated.length === 0 && actors.every(({ outcome }) => outcome === 'ABSENT'))
        throw new InputError(
          'NO_ACTORS',
          "None of its objects has the name of a model that the game or the mod has. In Blender, name each actor after its model, as the scene's own .glb does.",
        );
      fit = {
        actors,
        camera: filmed?.fit ?? null,
        warnings: [
          ...otherSceneWarnings(tx, open, file),
          ...outdatedWarnings([...(isOldCamera ? ['the camera'] : []), ...outdated]),
          ...(filmed?.warnings ?? []),
          ...warnings,
        ],
      };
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

/** A cast member, as the caller saw it. */
export interface SeenActor {
  index: number;
  expectedModel?: string | null;
  expectedAnimation?: string | null;
}

/** Where that member is today. Its model and animation tell it from the others, and its place only from a twin. */
function indexOfSeen(scene: Scene, { index, expectedModel, expectedAnimation }: SeenActor): number {
  if (!expectedModel && !expectedAnimation) return index;
  const places = castOf(scene).flatMap(({ model, animations }, at) =>
    sameName(model, expectedModel || model) &&
    (!expectedAnimation || animations.some(({ name }) => sameName(name, expectedAnimation)))
      ? [at]
      : [],
  );
  const [only, ...others] = places.includes(index) ? [index] : places;
  if (only !== undefined && others.length === 0) return only;
  throw new InputError(
    'CAST_CHANGED',
    `The cast has changed meanwhile, and no longer has that "${expectedModel || expectedAnimation}".`,
    { field: [expectedModel ? 'expectedModel' : 'expectedAnimation'] },
  );
}

/** Adds a model to a scene's cast, or changes a member of it. */
export async function directActor(
  store: Store,
  id: string,
  who: { model: string } | SeenActor,
  request: ActorRequest,
): Promise<SceneResult> {
  const warnings: Diagnostic[] = [];
  const result = await changeScene(store, 'model' in who ? 'actorAdd' : 'actorUpdate', request, (tx) => {
    const open = openForChange(tx, id, request);
    const direction = { ...request, clip: request.clip && chosenClip(tx, request.clip) };
    const modelOf = castModelsOf(tx, open.collection);
    const directed =
      'model' in who
        ? addActor(open.scene, who.model, direction, modelOf)
        : updateActor(open.scene, indexOfSeen(open.scene, who), direction, modelOf);
    warnings.push(...directed.warnings);
    return editOf(tx, open, directed.after);
  });
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
