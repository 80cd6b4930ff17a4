import { expect } from '@jest/globals';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { stageOf } from '../../src/stage/build.js';
import { posesAt } from '../../src/stage/poses.js';
import { demoModel } from './actors.js';
import { inThree } from './gltf.js';

const TO_Z_UP = new Matrix4().makeRotationX(Math.PI / 2);

/** How far the scene's bones are from where three.js has them in the file, at the worst of all frames. */
export async function strayFrom(bytes, scene, modelOf = demoModel, step = 1) {
  const [three, stage] = [await inThree(bytes), stageOf(scene, { modelOf })];
  const below = (top, name) => {
    const found = [top];
    for (const node of found) found.push(...node.children);
    return found.find(({ userData }) => userData.name === name);
  };
  const worst = { metres: 0, degrees: 0 };
  for (let frame = 0; frame <= stage.durationMs * 0.03; frame += step) {
    three.pose(frame / 30);
    for (const { actor, bones } of posesAt(stage, frame / 0.03)) {
      actor.model.bones.forEach(({ name }, bone) => {
        const theirs = TO_Z_UP.clone().multiply(below(below(three.scene, actor.name), name).matrixWorld);
        const ours = new Matrix4().fromArray(bones[bone]);
        const [a, b] = [ours, theirs].map((matrix) => new Vector3().setFromMatrixPosition(matrix));
        const [p, q] = [ours, theirs].map((matrix) =>
          new Quaternion().setFromRotationMatrix(matrix).normalize(),
        );
        worst.metres = Math.max(worst.metres, a.sub(stage.origin).distanceTo(b));
        worst.degrees = Math.max(worst.degrees, (p.angleTo(q) * 180) / Math.PI);
      });
    }
  }
  return worst;
}

export function expectClose({ metres, degrees }) {
  expect(metres).toBeLessThan(0.01);
  expect(degrees).toBeLessThan(0.1);
}
