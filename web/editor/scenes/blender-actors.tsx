import { count } from '../../../src/core/wording.js';
import type { ImportActorsMutation } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { actorFitInWords, numberedLabel } from '../../../src/stage/actors/describe-fit.js';
import { mutate } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { Remarks } from '../ui/parts.js';
import type { Session } from '../workspace/session.js';
import { cutsField, cutsIn, describeFit, type GltfUpload, withOneCamera } from './blender-camera.js';

const IMPORT_ACTORS = graphql(`
  mutation ImportActors(
    $id: ID!
    $file: FileInput!
    $withCamera: Boolean!
    $camera: String
    $cutsMs: [Float!]
    $overwriteEdits: Boolean
    $revision: Int!
    $dryRun: Boolean!
  ) {
    result: actorsImport(
      id: $id
      file: $file
      withCamera: $withCamera
      camera: $camera
      cutsMs: $cutsMs
      overwriteEdits: $overwriteEdits
      expectedRevision: $revision
      dryRun: $dryRun
    ) {
      actors {
        model
        outcome
        keyCount
        worstError {
          metres
          degrees
          bone
          timeMs
        }
      }
      camera {
        ...FittedCamera
      }
      changes
      warnings {
        code
        message
      }
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
      }
    }
  }
`);

type Fitted = ImportActorsMutation['result'];

/** Shows what a file would do to the camera and the cast, and stores both as one change. False if it has no actors. */
export async function importActors(session: Session, given: GltfUpload): Promise<boolean> {
  const trial = await withOneCamera(given, () =>
    mutate(IMPORT_ACTORS, { ...given, withCamera: true, dryRun: true }),
  );
  if (!trial) return true;
  const { actors, camera, changes, warnings } = trial;
  const isOutdated = warnings.some(({ code }) => code === 'GLTF_OUTDATED');
  if (camera && !isOutdated && actors.every(({ outcome }) => outcome === 'ABSENT')) return false;
  const store = (form: FormData, overwriteEdits: boolean): Promise<Fitted> =>
    mutate(IMPORT_ACTORS, {
      ...given,
      withCamera: camera ? typedIn(form, 'withCamera') !== '' : overwriteEdits,
      cutsMs: camera && cutsIn(form, camera),
      overwriteEdits,
      dryRun: false,
    });
  const models = actors.map(({ model }) => model);
  await ask({
    title: `What ${given.file.name} changes`,
    action: changes.length > 0 || isOutdated ? 'Take these changes' : 'Close',
    body: (
      <>
        <ul>
          {actors.map((actor, at) => (
            <li>
              <b>{numberedLabel(models, at)}</b>: {actorFitInWords(actor)}
            </li>
          ))}
          <li>
            <b>The camera</b>: {camera ? describeFit(camera) : 'unchanged'}
          </li>
        </ul>
        {camera && (
          <>
            <label class="check">
              <input type="checkbox" name="withCamera" defaultChecked /> Take the camera too
            </label>
            {cutsField(camera)}
          </>
        )}
        <Remarks remarks={warnings} />
        {isOutdated && (
          <label class="check">
            <input type="checkbox" name="overwriteEdits" /> Take the file’s version in place of those edits
          </label>
        )}
      </>
    ),
    async answer(form) {
      const overwriteEdits = typedIn(form, 'overwriteEdits') !== '';
      if (changes.length === 0 && !overwriteEdits) return;
      const stored = await store(form, overwriteEdits);
      await session.adopt();
      const moved = stored.actors.filter(({ worstError }) => worstError).length;
      session.say(
        `Took ${count(moved, 'actor')}${stored.camera ? ' and the camera' : ''} from ${given.file.name}.`,
      );
    },
  });
  return true;
}
