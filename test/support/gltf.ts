// Readers of glTF that share no code with src/: Khronos's validator, and three.js.
import { validateBytes } from 'gltf-validator';
import { expect } from '@jest/globals';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export async function expectValid(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }) => severity < 2).slice(0, 5)).toEqual([]);
}

export function partsOf(glb) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString('utf8', 20, end));
  const viewAt = (index) => {
    const { byteOffset, byteLength } = json.bufferViews[index];
    return bytes.subarray(end + 8 + byteOffset).subarray(0, byteLength);
  };
  const floatsAt = (index) => [
    ...new Float32Array(Uint8Array.from(viewAt(json.accessors[index].bufferView)).buffer),
  ];
  return { json, viewAt, floatsAt };
}

/** The games' axes, from glTF's. */
export const zUp = ({ x, y, z }) => [x, -z, y];

export async function inThree(bytes) {
  // Node cannot decode pictures.
  const loader = new GLTFLoader().register(() => ({ name: 'no-pictures', loadTexture: async () => null }));
  const { scene, animations, cameras, parser } = await loader.parseAsync(await arrayBufferOf(bytes), '');
  const mixer = new AnimationMixer(scene);
  return {
    scene,
    animations,
    camera: cameras[0],
    nodes: await parser.getDependencies('node'),
    json: parser.json,
    pose(seconds, clip = animations[0]) {
      mixer.stopAllAction();
      if (clip)
        Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1), { clampWhenFinished: true }).play();
      mixer.setTime(seconds);
      scene.updateMatrixWorld(true);
    },
  };
}

/** three.js asks for this realm's kind, which a Buffer's is not under Jest. */
function arrayBufferOf(bytes) {
  const buffer = new ArrayBuffer(bytes.length);
  new Uint8Array(buffer).set(bytes);
  return buffer;
}

/** The corners of a mesh node's triangles in the world, skinned, as it is posed now. */
export function cornersOf(node): Vector3[] {
  return (node.isMesh ? [node] : node.children).flatMap((mesh) =>
    Array.from(mesh.geometry.index.array, (vertex: number) =>
      mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld),
    ),
  );
}
