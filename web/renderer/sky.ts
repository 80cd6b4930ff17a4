import * as three from 'three';
import { BACKDROP } from '../../src/stage/backdrop.js';

const RINGS = [...BACKDROP.skyHeights, 1].map(
  (height) => new three.Vector2(Math.sqrt(1 - height ** 2), height),
);

/** A dome that stays around whichever camera draws it. Below the horizon, the background shows. */
export class Sky extends three.Mesh {
  constructor() {
    super(
      new three.LatheGeometry(RINGS, 48).rotateX(Math.PI / 2),
      new three.MeshBasicMaterial({
        vertexColors: true,
        side: three.DoubleSide,
        fog: false,
        depthTest: false,
        depthWrite: false,
      }),
    );
    this.geometry.setAttribute('color', this.geometry.getAttribute('position').clone());
    this.renderOrder = -2;
    this.frustumCulled = false;
  }

  /** Takes a colour for each ring, from the horizon upwards. The last serves for those above it. */
  paint(colours: three.Color[]): this {
    const painted = this.geometry.getAttribute('color');
    for (let vertex = 0; vertex < painted.count; vertex++)
      colours[Math.min(vertex % RINGS.length, colours.length - 1)]?.toArray(painted.array, 3 * vertex);
    painted.needsUpdate = true;
    return this;
  }

  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: three.Camera): void {
    const radius = (camera as three.PerspectiveCamera).far / 2;
    this.matrixWorld.makeScale(radius, radius, radius).setPosition(camera.position);
  }
}
