import * as three from 'three';
import { BACKDROP } from '../../src/stage/backdrop.js';
import type { Moment, Part } from './part.js';
import { Sky } from './sky.js';

export const HORIZON = new three.Color(BACKDROP.sky[0]);
const FLOOR_SIDE = 400;
const SHADOW_REACH = 12;
export const SUN = new three.Vector3(-9, -14, 24);

/** Five metres of floor, with a line at each. */
function gridTexture(): three.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 640 });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = BACKDROP.floor;
  pen.fillRect(0, 0, 640, 640);
  for (let metre = 0; metre <= 5; metre++) {
    pen.fillStyle = metre % 5 === 0 ? '#6c7f94' : BACKDROP.grid;
    pen.fillRect(128 * metre - 1, 0, 2, 640);
    pen.fillRect(0, 128 * metre - 1, 640, 2);
  }
  const texture = new three.CanvasTexture(canvas);
  texture.colorSpace = three.SRGBColorSpace;
  texture.wrapS = texture.wrapT = three.RepeatWrapping;
  texture.repeat.setScalar(FLOOR_SIDE / 5);
  texture.anisotropy = 8;
  return texture;
}

/** For a scene with no map: a sky, a ground grid and the light on it. */
export class StageSet extends three.Group implements Part {
  readonly #sun = new three.DirectionalLight('#fff1dc', 2);
  // The ground's level is a guess, so it never hides what is under it.
  readonly #floor = new three.Mesh(
    new three.PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE, 20, 20),
    new three.MeshLambertMaterial({ map: gridTexture(), depthWrite: false }),
  );

  constructor() {
    super();
    const sky = new three.HemisphereLight('#e4eeff', '#8a8078', 2.1);
    sky.position.set(0, 0, 1);
    this.#floor.renderOrder = -1;
    this.#floor.receiveShadow = this.#sun.castShadow = true;
    const { shadow } = this.#sun;
    shadow.mapSize.setScalar(1024);
    shadow.radius = 2;
    shadow.normalBias = 0.04;
    shadow.bias = -0.0005;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 80,
    });
    this.add(
      sky,
      new Sky().paint(BACKDROP.sky.map((colour) => new three.Color(colour))),
      this.#sun,
      this.#sun.target,
      this.#floor,
    );
  }

  arrange({ stage, focus: spot, scale, eye }: Moment): void {
    // On a model by itself, the sun shines over the viewer's shoulder.
    const viewer = stage.game === null && eye;
    const square = 5 * scale;
    this.#floor.scale.setScalar(scale);
    this.#floor.position.set(
      Math.round(spot.x / square) * square,
      Math.round(spot.y / square) * square,
      spot.z,
    );
    this.#sun.target.position.copy(spot);
    const turn = viewer
      ? Math.atan2(viewer.y - spot.y, viewer.x - spot.x) - Math.atan2(SUN.y, SUN.x) - 0.6
      : 0;
    this.#sun.position
      .copy(SUN)
      .applyAxisAngle(new three.Vector3(0, 0, 1), turn)
      .add(spot);
    this.#sun.castShadow = scale === 1;
  }
}
