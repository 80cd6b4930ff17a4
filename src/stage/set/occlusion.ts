// This runs for every triangle of a frame, so its inner loops make no arrays and take none apart.
import { type ReadonlyMat4, vec4 } from 'gl-matrix';

/** Triangles that are drawn alike. */
export interface Faces {
  positions: Float32Array;
  indices: Uint32Array;
  /** Nothing shows through them. */
  isSolid: boolean;
  isTwoSided: boolean;
}

/** A picture's size in pixels, and the matrix from the faces' places to its clip space. */
export interface Screen {
  width: number;
  height: number;
  matrix: ReadonlyMat4;
}

/** In pixels. `depth` is how far before the camera it is, and `past` is negative before the near plane. */
interface Corner {
  x: number;
  y: number;
  depth: number;
  past: number;
}

/** A triangle as the picture has it, less what the near plane cuts off. */
interface Outline {
  corners: Corner[];
  near: number;
  far: number;
  bottom: number;
  top: number;
  isSolid: boolean;
  isHidden: boolean;
  /** Where its indices start. */
  at: number;
}

/** A poster on a wall must not count as behind it. */
const [DEPTH_SHARE, DEPTH_STEP] = [1.01, 0.05];
/** An edge is smoothed into the pixels around it, so those must be covered too. */
const MARGIN = 1.5;

const place = new Float64Array(4);

/** Its x and y are yet to be divided by its depth. */
function cornerOf(positions: Float32Array, vertex: number, { width, height, matrix }: Screen): Corner {
  for (let axis = 0; axis < 3; axis++) place[axis] = positions[3 * vertex + axis] as number;
  place[3] = 1;
  vec4.transformMat4(place, place, matrix);
  const depth = place[3];
  return {
    x: (((place[0] as number) + depth) * width) / 2,
    y: (((place[1] as number) + depth) * height) / 2,
    depth,
    past: (place[2] as number) + depth,
  };
}

function clipped(corners: Corner[]): Corner[] {
  return corners.flatMap((from, at) => {
    const to = corners[(at + 1) % corners.length] as Corner;
    const between = (key: keyof Corner): number =>
      from[key] + ((to[key] - from[key]) * from.past) / (from.past - to.past);
    const crossing = { x: between('x'), y: between('y'), depth: between('depth'), past: 0 };
    return [...(from.past >= 0 ? [from] : []), ...(from.past >= 0 === to.past >= 0 ? [] : [crossing])];
  });
}

/** Those that face the camera. */
function outlinesOf({ positions, indices, isSolid, isTwoSided }: Faces, screen: Screen): Outline[] {
  const outlines: Outline[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = cornerOf(positions, indices[at] as number, screen);
    const b = cornerOf(positions, indices[at + 1] as number, screen);
    const c = cornerOf(positions, indices[at + 2] as number, screen);
    const facing =
      a.depth * (b.x * c.y - b.y * c.x) +
      b.depth * (c.x * a.y - c.y * a.x) +
      c.depth * (a.x * b.y - a.y * b.x);
    if (!isTwoSided && facing <= 0) continue;
    const corners = Math.min(a.past, b.past, c.past) >= 0 ? [a, b, c] : clipped([a, b, c]);
    const outline = {
      corners,
      near: Infinity,
      far: 0,
      bottom: Infinity,
      top: -Infinity,
      isSolid,
      isHidden: false,
      at,
    };
    for (const corner of corners) {
      corner.x /= corner.depth;
      corner.y /= corner.depth;
      outline.near = Math.min(outline.near, corner.depth);
      outline.far = Math.max(outline.far, corner.depth);
      outline.bottom = Math.min(outline.bottom, corner.y);
      outline.top = Math.max(outline.top, corner.y);
    }
    if (corners.length > 0) outlines.push(outline);
  }
  return outlines;
}

/** The pixels that solid triangles have covered so far. */
class Cover {
  /** For each pixel, how many in a row from it are known to be covered. */
  readonly #ahead: Uint16Array;
  #start = 0;
  #end = 0;

  constructor(private readonly screen: Screen) {
    this.#ahead = new Uint16Array(screen.width * screen.height);
  }

  add({ corners, bottom, top }: Outline): void {
    const last = Math.min(this.screen.height, Math.round(top));
    for (let row = Math.max(0, Math.round(bottom)); row < last; row++) {
      this.#findRun(corners, row, 0);
      for (let at = this.#firstOpen(); at < this.#end; at++) this.#ahead[at] = this.#end - at;
    }
  }

  hides({ corners, bottom, top }: Outline): boolean {
    const last = Math.min(this.screen.height, Math.round(top + MARGIN));
    for (let row = Math.max(0, Math.round(bottom - MARGIN)); row < last; row++) {
      this.#findRun(corners, row, MARGIN);
      if (this.#firstOpen() < this.#end) return false;
    }
    return true;
  }

  #firstOpen(): number {
    let at = this.#start;
    while (at < this.#end && this.#ahead[at]) at += this.#ahead[at] as number;
    return at;
  }

  /** Sets the start and end of a row's pixels whose middles are within `margin` of an outline. */
  #findRun(corners: Corner[], row: number, margin: number): void {
    let left = Infinity;
    let right = -Infinity;
    let from = corners[corners.length - 1] as Corner;
    for (const to of corners) {
      const low = Math.max(row + 0.5 - margin, Math.min(from.y, to.y));
      const high = Math.min(row + 0.5 + margin, Math.max(from.y, to.y));
      if (low <= high && from.y !== to.y) {
        const slope = (to.x - from.x) / (to.y - from.y);
        const first = from.x + slope * (low - from.y);
        const second = from.x + slope * (high - from.y);
        left = Math.min(left, first, second);
        right = Math.max(right, first, second);
      }
      from = to;
    }
    const { width } = this.screen;
    this.#start = row * width + Math.round(Math.min(width, Math.max(0, left - margin)));
    this.#end = row * width + Math.round(Math.min(width, Math.max(0, right + margin)));
  }
}

/** For each of `all`, the indices of the triangles that face the camera and are not wholly behind solid ones. */
export function unhiddenIndices(all: readonly Faces[], screen: Screen): number[][] {
  const outlines = all.map((faces) => outlinesOf(faces, screen));
  const cover = new Cover(screen);
  // A solid triangle covers nothing until the sweep from near to far has passed all of it. The nearest to be passed is last.
  const waiting: Outline[] = [];
  for (const outline of outlines.flat().sort((a, b) => a.near - b.near)) {
    while ((waiting.at(-1)?.far ?? Infinity) * DEPTH_SHARE + DEPTH_STEP < outline.near)
      cover.add(waiting.pop() as Outline);
    outline.isHidden = cover.hides(outline);
    if (outline.isSolid && !outline.isHidden)
      waiting.splice(waiting.findLastIndex(({ far }) => far > outline.far) + 1, 0, outline);
  }
  return all.map(({ indices }, index) => {
    const kept: number[] = [];
    for (const { isHidden, at } of outlines[index] ?? [])
      for (let corner = at; !isHidden && corner < at + 3; corner++) kept.push(indices[corner] as number);
    return kept;
  });
}
