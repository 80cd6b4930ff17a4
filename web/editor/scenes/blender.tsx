import type { VNode } from 'preact';
import { count } from '../../../src/core/wording.js';
import type { ImportCameraMutation } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { downloadFile, fileInputOf, mutate, Refusal, request } from '../api.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { numberIn } from '../ui/field.js';
import { useTask } from '../ui/hooks.js';
import { FileButton, Problem, Remarks } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import type { Session } from '../workspace/session.js';

const GLB = graphql(`
  query SceneGlb($id: ID!, $withSet: Boolean!) {
    scene(id: $id, inherited: true) {
      glb(withSet: $withSet) {
        file {
          name
          base64
        }
        steps
        warnings {
          message
        }
      }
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
      expectedRevision: $revision
      dryRun: $dryRun
    ) {
      fit {
        durationMs
        cutsMs
        worstError {
          metres
          degrees
        }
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

type Fitted = ImportCameraMutation['result'];

export async function offerGlb(id: string, withSet = false): Promise<void> {
  const glb = (await request(GLB, { id, withSet })).scene?.glb;
  if (!glb) return;
  const body = (
    <>
      <ol class="steps">
        {glb.steps.map((step) => (
          <li>{step}</li>
        ))}
      </ol>
      <Remarks remarks={glb.warnings} />
    </>
  );
  await ask({
    title: 'To open it in Blender',
    action: 'Download',
    body,
    answer: () => downloadFile(glb.file),
  });
}

function describeFit({ fit }: Fitted): string {
  if (!fit) return '';
  const { durationMs, cutsMs, worstError } = fit;
  return `${count(cutsMs.length + 1, 'shot')} in ${durationMs / 1000} s, at worst ${(100 * worstError.metres).toFixed(1)} cm and ${worstError.degrees.toFixed(2)}° from the file.`;
}

async function importCamera(session: Session, upload: File): Promise<void> {
  await session.moveIntoMod();
  const revision = session.stored?.revision ?? 0;
  const given = { id: session.id, revision, file: await fileInputOf(upload), camera: null as string | null };
  const tryOut = (): Promise<Fitted> => mutate(IMPORT_CAMERA, { ...given, dryRun: true });
  const trial = await tryOut().catch((error: unknown) => {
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
  if (!trial) return;
  const found = trial.fit?.cutsMs.join(' ') ?? '';
  await ask({
    title: `The camera of ${upload.name}`,
    action: 'Replace the camera',
    body: (
      <>
        <p>{describeFit(trial)}</p>
        <label>
          Cuts, in milliseconds and parted by spaces
          <input name="cuts" defaultValue={found} autocomplete="off" />
        </label>
        <Remarks remarks={trial.warnings} />
        {trial.warnings.some(({ code }) => code === 'CAMERA_SHIFTED') && (
          <label class="check">
            <input type="checkbox" name="keepClock" /> Keep the file's clock
          </label>
        )}
      </>
    ),
    async answer(form) {
      const typed = typedIn(form, 'cuts');
      const cuts = typed.split(/[,;]?\s+/).filter(Boolean);
      const cutsMs = typed === found ? null : cuts.map((cut) => numberIn(cut, { isWhole: true }));
      const keepClock = typedIn(form, 'keepClock') !== '';
      const stored = await mutate(IMPORT_CAMERA, { ...given, cutsMs, keepClock, dryRun: false });
      await session.adopt();
      session.say(`The new camera has ${describeFit(stored)}`);
    },
  });
}

export function BlenderTools(): VNode {
  const [{ session, scene }, task] = [useEditor(), useTask()];
  return (
    <fieldset class="stack group">
      <legend>Blender</legend>
      <div class="row">
        <button onClick={() => task.run(() => offerGlb(session.id))}>Download as .glb…</button>
        {scene.format !== 'gta4' && (
          <FileButton accept=".glb,.gltf" onFiles={([file]) => task.run(() => importCamera(session, file))}>
            Import a camera…
          </FileButton>
        )}
      </div>
      <Problem text={task.error} />
    </fieldset>
  );
}
