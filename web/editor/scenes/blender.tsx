import type { VNode } from 'preact';
import { graphql } from '../../../src/generated/editor/index.js';
import { hasOwnActors } from '../actors/footings.js';
import { downloadFile, fileInputOf, request } from '../api.js';
import { ask } from '../ui/dialogs.js';
import { useTask } from '../ui/hooks.js';
import { FileButton, Problem, Remarks } from '../ui/parts.js';
import { type Editor, useEditor } from '../workspace/editor.js';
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

async function importGltf({ session, scene }: Editor, upload: File): Promise<void> {
  await session.moveIntoMod();
  const given = { id: session.id, revision: session.stored?.revision ?? 0, file: await fileInputOf(upload) };
  if (!hasOwnActors(scene) || !(await importActors(session, given))) await importCamera(session, given);
}

export function BlenderTools(): VNode {
  const [editor, task] = [useEditor(), useTask()];
  const { session, scene } = editor;
  return (
    <fieldset class="stack group">
      <legend>Blender</legend>
      <div class="row">
        <button onClick={() => task.run(() => offerGlb(session.id))}>Download as .glb…</button>
        {scene.format !== 'gta4' && (
          <FileButton accept=".glb,.gltf" onFiles={([file]) => task.run(() => importGltf(editor, file))}>
            Import from Blender…
          </FileButton>
        )}
      </div>
      <Problem text={task.error} />
    </fieldset>
  );
}
