import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { graphql } from '../../../src/generated/editor/index.js';
import { hasOwnActors } from '../actors/footings.js';
import { downloadFile, fileInputOf, messageOf, request } from '../api.js';
import { ask } from '../ui/dialogs.js';
import { useTask } from '../ui/hooks.js';
import { FileButton, Problem, Remarks } from '../ui/parts.js';
import { useEditor } from '../workspace/editor.js';
import type { Session } from '../workspace/session.js';
import { importActors } from './blender-actors.js';
import { importCamera } from './blender-camera.js';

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
          code
          message
        }
      }
    }
  }
`);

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

async function importGltf(session: Session, upload: File): Promise<void> {
  const { scene } = session;
  if (!scene || scene.format === 'gta4')
    throw new Error('Nothing can be brought from Blender into a scene of GTA IV.');
  await session.moveIntoMod();
  const given = { id: session.id, revision: session.stored?.revision ?? 0, file: await fileInputOf(upload) };
  if (!hasOwnActors(scene) || !(await importActors(session, given))) await importCamera(session, given);
}

/** A glTF file may be dropped anywhere on the page. It is claimed before any other listener sees it. */
export function useGltfDrop(session: Session): void {
  useEffect(() => {
    const onDrop = (event: DragEvent): void => {
      const [file, other] = event.dataTransfer?.files ?? [];
      if (!file || other || !/\.(glb|gltf)$/i.test(file.name)) return;
      event.preventDefault();
      importGltf(session, file).catch((error: unknown) => session.say(messageOf(error)));
    };
    addEventListener('drop', onDrop, true);
    return () => removeEventListener('drop', onDrop, true);
  }, [session]);
}

export function BlenderTools(): VNode {
  const [{ session, scene }, task] = [useEditor(), useTask()];
  return (
    <fieldset class="stack group">
      <legend>Blender</legend>
      <div class="row">
        <button onClick={() => task.run(() => offerGlb(session.id))}>Download as .glb…</button>
        {scene.format !== 'gta4' && (
          <FileButton accept=".glb,.gltf" onFiles={([file]) => task.run(() => importGltf(session, file))}>
            Import from Blender…
          </FileButton>
        )}
      </div>
      {scene.format !== 'gta4' && !hasOwnActors(scene) && (
        <p class="muted">Only the camera comes back. The actors do so for a San Andreas scene with a .cut.</p>
      )}
      <Problem text={task.error} />
    </fieldset>
  );
}
