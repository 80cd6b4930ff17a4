import { quat, vec3 } from 'gl-matrix';
import type { Triple } from '../animation/model/model.js';

/** A convex piece of a stand-in, in its bone's space: all that lies within `radius` of the hull of `corners`. */
export interface Shape {
  bone: number;
  corners: Triple[];
  radius: number;
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
}

const AROUND = 12;
/** The latitudes of a capsule's rings, in eighths of a half turn. The equator comes once for each end. */
const RINGS = [-4, -3, -2, -1, 0, 0, 1, 2, 3, 4];

const quad = (a: number, b: number, c: number, d: number): number[] => [a, b, c, a, c, d];

function meshOf(
  points: number[],
  normals: number[],
  indices: number[],
): Omit<Shape, 'bone' | 'corners' | 'radius'> {
  return {
    positions: Float32Array.from(points),
    normals: Float32Array.from(normals),
    indices: Uint32Array.from(indices),
  };
}

export function capsule(bone: number, from: Triple, to: Triple, radius: number): Shape {
  const axis = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));
  const turn: quat = [0, 0, 0, 1];
  quat.rotationTo(turn, [0, 0, 1], axis);
  const [points, normals, indices]: [number[], number[], number[]] = [[], [], []];
  RINGS.forEach((eighths, ring) => {
    const [level, height] = [Math.cos((eighths * Math.PI) / 8), Math.sin((eighths * Math.PI) / 8)];
    for (let step = 0; step < AROUND; step++) {
      const angle = (2 * Math.PI * step) / AROUND;
      const normal = vec3.transformQuat(
        [0, 0, 0],
        [level * Math.cos(angle), level * Math.sin(angle), height],
        turn,
      );
      normals.push(...normal);
      points.push(...vec3.scaleAndAdd([0, 0, 0], ring < RINGS.length / 2 ? from : to, normal, radius));
      const [here, next] = [ring * AROUND + step, ring * AROUND + ((step + 1) % AROUND)];
      if (ring > 0) indices.push(...quad(here - AROUND, next - AROUND, next, here));
    }
  });
  return { bone, corners: [from, to], radius, ...meshOf(points, normals, indices) };
}

/** `half` is the distance from the centre to the sides. The corners come four to a side, anticlockwise. */
export function box(bone: number, centre: Triple, half: Triple): Shape {
  const [corners, normals, indices]: [Triple[], number[], number[]] = [[], [], []];
  for (const axis of [0, 1, 2]) {
    for (const side of [1, -1]) {
      indices.push(...quad(corners.length, corners.length + 1, corners.length + 2, corners.length + 3));
      for (const signs of [
        [side, -side, -1],
        [side, side, -1],
        [side, side, 1],
        [side, -side, 1],
      ]) {
        const along = (at: 0 | 1 | 2): number => centre[at] + half[at] * (signs[(at - axis + 3) % 3] ?? 0);
        corners.push([along(0), along(1), along(2)]);
        normals.push(...[0, 1, 2].map((at) => (at === axis ? side : 0)));
      }
    }
  }
  return { bone, corners, radius: 0, ...meshOf(corners.flat(), normals, indices) };
}
