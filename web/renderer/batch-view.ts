import * as three from 'three';
import type { Batch } from '../../src/stage/set/batches.js';
import type { Placement } from '../../src/stage/set/map.js';
import type { Faces } from '../../src/stage/set/occlusion.js';

/** One surface of one object. */
export type Run = Faces & { object: Placement; box: three.Box3 };

/** One draw, of whichever of its triangles it was last given. */
export class BatchView extends three.Mesh {
  readonly #runs: Run[];
  #shown: Run[] = [];
  #drawn: ArrayLike<number>[] = [];

  constructor(batch: Batch, material: three.Material) {
    super(new three.BufferGeometry(), material);
    const { positions, uvs, day, night, tints, blending, isTwoSided } = batch;
    const point = new three.Vector3();
    this.#runs = batch.runs.map(({ object, start, end }) => {
      const [indices, box] = [batch.indices.subarray(start, end), new three.Box3()];
      for (const vertex of indices) box.expandByPoint(point.fromArray(positions, 3 * vertex));
      return { object, box, positions, indices, isTwoSided, isSolid: blending === 'OPAQUE' };
    });
    const index = new three.BufferAttribute(new Uint32Array(batch.indices.length), 1);
    this.geometry
      .setIndex(index.setUsage(three.DynamicDrawUsage))
      .setAttribute('position', new three.BufferAttribute(positions, 3))
      .setAttribute('texel', new three.BufferAttribute(uvs, 4))
      .setDrawRange(0, 0);
    for (const [name, colours] of Object.entries({ day, night, tint: tints }))
      this.geometry.setAttribute(name, new three.BufferAttribute(colours, 4, true));
  }

  show(objects: ReadonlySet<Placement>): void {
    this.#shown = this.#runs.filter(({ object }) => objects.has(object));
    this.visible = this.#shown.length > 0;
  }

  runsIn(frustum: three.Frustum): Run[] {
    return this.#shown.filter(({ box }) => frustum.intersectsBox(box));
  }

  /** Takes lists of indices. The GPU gets them only if they are others than before. */
  draw(lists: ArrayLike<number>[]): void {
    if (lists.length === this.#drawn.length && lists.every((list, at) => list === this.#drawn[at])) return;
    this.#drawn = lists;
    const index = this.geometry.index as three.BufferAttribute;
    let length = 0;
    for (const list of lists) {
      index.array.set(list, length);
      length += list.length;
    }
    this.geometry.setDrawRange(0, length);
    index.clearUpdateRanges();
    index.addUpdateRange(0, Math.max(1, length));
    index.needsUpdate = true;
  }

  /** The nearest object that a ray meets, whether the last picture had it or not. */
  objectOn(ray: three.Raycaster): { object: Placement; point: three.Vector3; distance: number } | undefined {
    this.draw(this.#shown.map(({ indices }) => indices));
    const [hit] = ray.intersectObject(this);
    let corner = 3 * (hit?.faceIndex ?? 0);
    const run = this.#shown.find(({ indices }) => (corner -= indices.length) < 0);
    return hit && run && { object: run.object, point: hit.point, distance: hit.distance };
  }
}
