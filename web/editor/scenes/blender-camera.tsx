import type { VNode } from 'preact';
import { count } from '../../../src/core/wording.js';
import type { FileInput, FittedCameraFragment } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { mutate, Refusal } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { numberIn } from '../ui/field.js';
import { Remarks } from '../ui/parts.js';
import type { Session } from '../workspace/session.js';

graphql(`
  fragment FittedCamera on CameraFit {
    durationMs
    cutsMs
    worstError {
      metres
      degrees
    }
  }
`);
const IMPORT_CAMERA = graphql(`
  mutation ImportCamera(
    $id: ID!
    $file: FileInput!
    $camera: String
    $cutsMs: [Float!]
    $keepClock: Boolean
    $revision: Int!
    $dryRun: Boolean!
  ) {
    result: cameraImport(
      id: $id
      file: $file
      camera: $camera
      cutsMs: $cutsMs
      keepClock: $keepClock
      # The preview tells of edits that it would replace.
      overwriteEdits: true
      expectedRevision: $revision
      dryRun: $dryRun
    ) {
      fit {
        ...FittedCamera
      }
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

export interface GltfUpload {
  id: string;
  revision: number;
  file: FileInput;
  /** Set once the user has chosen among several. */
  camera?: string;
}

export function describeFit({ durationMs, cutsMs, worstError }: FittedCameraFragment): string {
  return `${count(cutsMs.length + 1, 'shot')} in ${durationMs / 1000} s, at worst ${(100 * worstError.metres).toFixed(1)} cm and ${worstError.degrees.toFixed(2)}° from the file.`;
}

/** Asks which camera is meant, if the file turns out to have several. Undefined if that is not answered. */
export function withOneCamera<Trial>(
  given: GltfUpload,
  tryOut: () => Promise<Trial>,
): Promise<Trial | undefined> {
  return tryOut().catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'SEVERAL_CAMERAS')) throw error;
    return ask({
      title: 'Which camera?',
      action: 'Go on',
      body: (
        <label>
          {error.message}
          <input name="camera" required autocomplete="off" />
        </label>
      ),
      answer(form) {
        given.camera = typedIn(form, 'camera');
        return tryOut();
      },
    });
  });
}

export const cutsField = ({ cutsMs }: FittedCameraFragment): VNode => (
  <label>
    Cuts, in milliseconds, with spaces between
    <input name="cuts" defaultValue={cutsMs.join(' ')} autocomplete="off" />
  </label>
);

/** Null where they are the ones that were found. */
export function cutsIn(form: FormData, { cutsMs }: FittedCameraFragment): number[] | null {
  const typed = typedIn(form, 'cuts');
  const cuts = typed.split(/[,;]?\s+/).filter(Boolean);
  return typed === cutsMs.join(' ') ? null : cuts.map((cut) => numberIn(cut, { isWhole: true }));
}

export async function importCamera(session: Session, given: GltfUpload): Promise<void> {
  const trial = await withOneCamera(given, () => mutate(IMPORT_CAMERA, { ...given, dryRun: true }));
  if (!trial?.fit) return;
  const { fit, warnings } = trial;
  await ask({
    title: `The camera of ${given.file.name}`,
    action: 'Replace the camera',
    body: (
      <>
        <p>{describeFit(fit)}</p>
        {cutsField(fit)}
        <Remarks remarks={warnings} />
        {warnings.some(({ code }) => code === 'CAMERA_SHIFTED') && (
          <label class="check">
            <input type="checkbox" name="keepClock" /> Keep the file’s clock
          </label>
        )}
      </>
    ),
    async answer(form) {
      const [cutsMs, keepClock] = [cutsIn(form, fit), typedIn(form, 'keepClock') !== ''];
      const stored = await mutate(IMPORT_CAMERA, { ...given, cutsMs, keepClock, dryRun: false });
      await session.adopt();
      session.say(`The new camera has ${describeFit(stored.fit ?? fit)}`);
    },
  });
}
