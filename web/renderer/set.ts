import * as three from 'three';
import { BACKDROP } from '../../src/stage/backdrop.js';
import type { Moment, Part } from './part.js';

export const HORIZON = new three.Color(BACKDROP.sky[0]);
const FLOOR_SIDE = 400;
const SHADOW_REACH = 12;
const SUN = new three.Vector3(-9, -14, 24);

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

/** A dome that stays around whichever camera draws it. Below the horizon, the background shows. */
function skyDome(): three.Mesh {
  const rings = [...BACKDROP.skyHeights, 1].map(
    (height) => new three.Vector2(Math.sqrt(1 - height ** 2), height),
  );
  const geometry = new three.LatheGeometry(rings, 48).rotateX(Math.PI / 2);
  const colours = Array.from({ length: geometry.getAttribute('position').count }, (_, vertex) =>
    new three.Color(BACKDROP.sky[vertex % rings.length] ?? BACKDROP.sky.at(-1)).toArray(),
  );
  geometry.setAttribute('color', new three.Float32BufferAttribute(colours.flat(), 3));
  const paint = {
    vertexColors: true,
    side: three.DoubleSide,
    fog: false,
    depthTest: false,
    depthWrite: false,
  };
  const dome = new three.Mesh(geometry, new three.MeshBasicMaterial(paint));
  dome.renderOrder = -2;
  dome.frustumCulled = false;
  dome.onBeforeRender = (_renderer, _scene, camera) => {
    const radius = (camera as three.PerspectiveCamera).far / 2;
    dome.matrixWorld.makeScale(radius, radius, radius).setPosition(camera.position);
  };
  return dome;
}

/** All the scenery there is: a sky, a ground grid and the light on it. */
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
    this.add(sky, skyDome(), this.#sun, this.#sun.target, this.#floor);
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
