import * as three from 'three';
import { ASPECT, type Stage, type View } from '../../src/stage/stage.js';
import { focalLengthOf, momentsOf } from '../../src/stage/view.js';
import type { Moment, Part } from './part.js';

const COLOUR = '#ffc45e';
const SAMPLES_A_SCENE = 2000;
const FRUSTUM_DEPTH = 1.2;

/** Stands `object` where the camera is, looking down its own -Z as a three.js camera does. */
export function aim(object: three.Object3D, { position, forward, up }: View, { origin }: Stage): void {
  object.position.copy(position).sub(origin);
  const turn = new three.Matrix4().lookAt(
    new three.Vector3(),
    new three.Vector3().copy(forward),
    new three.Vector3().copy(up),
  );
  object.quaternion.setFromRotationMatrix(turn);
}

function frustum(): three.LineSegments {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => new three.Vector3(x, y, -1));
  const edges = corners.flatMap((corner, index) => [
    new three.Vector3(),
    corner,
    corner,
    corners[(index + 1) % 4] ?? corner,
  ]);
  // A peak shows which way is up.
  const peak = [-0.3, 0.3].flatMap((x) => [new three.Vector3(x, 1, -1), new three.Vector3(0, 1.5, -1)]);
  return new three.LineSegments(
    new three.BufferGeometry().setFromPoints([...edges, ...peak]),
    new three.LineBasicMaterial({ color: COLOUR }),
  );
}

/** The camera as the free view shows it: its path in each shot, and what it takes in now. */
export class CameraGuide extends three.Group implements Part {
  readonly #frustum = frustum();

  constructor({ camera, origin }: Stage) {
    super();
    const steps = Math.max(1, Math.min(60, Math.floor(SAMPLES_A_SCENE / camera.shots.length)));
    const points = camera.shots.flatMap((shot) => {
      const [first, last] = momentsOf(shot);
      const path = Array.from({ length: steps + 1 }, (_, step) =>
        new three.Vector3()
          .copy(camera.viewAt(first + ((last - first) * step) / steps)?.position ?? origin)
          .sub(origin),
      );
      // A short upright stroke marks the start, since most shots stand still.
      const [start = new three.Vector3()] = path;
      const stroke = [-0.08, 0.08].map((rise) => start.clone().setZ(start.z + rise));
      return [...stroke, ...path.slice(1).flatMap((point, step) => [path[step] ?? point, point])];
    });
    const material = new three.LineBasicMaterial({ color: COLOUR, transparent: true, opacity: 0.6 });
    this.add(
      new three.LineSegments(new three.BufferGeometry().setFromPoints(points), material),
      this.#frustum,
    );
  }

  arrange({ stage, view, isLens }: Moment): void {
    this.visible = !isLens;
    this.#frustum.visible = view !== null;
    if (!view) return;
    aim(this.#frustum, view, stage);
    const height = FRUSTUM_DEPTH / focalLengthOf(view);
    this.#frustum.scale.set(height * ASPECT, height, FRUSTUM_DEPTH);
  }
}
