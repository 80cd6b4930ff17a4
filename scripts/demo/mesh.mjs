import { vec3 } from 'gl-matrix';

/** Gathers plain shapes into a mesh for `writeDff`. A material is { colour?, texture? }. */
export class MeshBuilder {
  positions = [];
  normals = [];
  uvs = [];
  surfaces = [];
  /** For a skin: each vertex's bones, which share it evenly. */
  bones = [];

  constructor(frame) {
    this.frame = frame;
  }

  /** Joins rows of { position, uv, bones? } with smooth triangles. */
  sheet(rows, material) {
    const [first, width] = [this.positions.length, rows[0].length];
    const isClosed = vec3.distance(rows[0][0].position, rows[0].at(-1).position) < 1e-6;
    const indices = [];
    rows.forEach((row, y) =>
      row.forEach(({ position, uv, bones }, x) => {
        const at = (across, down) => {
          const line = rows[Math.min(rows.length - 1, Math.max(0, down))];
          return line[
            isClosed ? (across + width - 1) % (width - 1) : Math.min(width - 1, Math.max(0, across))
          ].position;
        };
        const normal = vec3.cross(
          [],
          vec3.sub([], at(x + 1, y), at(x - 1, y)),
          vec3.sub([], at(x, y + 1), at(x, y - 1)),
        );
        this.positions.push(position);
        this.normals.push(vec3.normalize([], normal));
        this.uvs.push(uv);
        this.bones.push(bones);
        const here = first + y * width + x;
        if (x > 0 && y > 0)
          indices.push(here - width - 1, here - width, here, here - width - 1, here, here - 1);
      }),
    );
    const surface = this.surfaces.find(
      ({ colour, texture }) => String(colour) === String(material.colour) && texture === material.texture,
    );
    if (surface) surface.indices.push(...indices);
    else this.surfaces.push({ ...material, indices });
    return this;
  }

  /** `top` scales the upper face, to make a taper. */
  box([x, y, z], [width, depth, height], material, top = [1, 1]) {
    const corner = ([a, b, c]) => [
      x + (a * width * (c > 0 ? top[0] : 1)) / 2,
      y + (b * depth * (c > 0 ? top[1] : 1)) / 2,
      z + (c * height) / 2,
    ];
    const faces = [
      (u, v) => [u, -1, v],
      (u, v) => [-u, 1, v],
      (u, v) => [1, u, v],
      (u, v) => [-1, -u, v],
      (u, v) => [u, v, 1],
      (u, v) => [-u, v, -1],
    ];
    for (const face of faces)
      this.sheet(
        [-1, 1].map((v) =>
          [-1, 1].map((u) => ({ position: corner(face(u, v)), uv: [(u + 1) / 2, (1 - v) / 2] })),
        ),
        material,
      );
    return this;
  }

  /** Spins a profile of [radius, height] about the Z axis, or about X for a wheel. */
  lathe([x, y, z], profile, material, axis = 'z') {
    const rows = profile.map(([radius, height]) =>
      Array.from({ length: 15 }, (_, step) => {
        const [a, b] = [Math.cos, Math.sin].map(
          (wave) => Math.max(radius, 1e-4) * wave((step * Math.PI) / 7),
        );
        return {
          position: axis === 'z' ? [x + a, y + b, z + height] : [x + height, y + a, z + b],
          uv: [0, 0],
        };
      }),
    );
    return this.sheet(rows, material);
  }
}

/** The profile of a cylinder with sharp edges. */
export const disc = (radius, from, to) => [
  [0, from],
  [radius, from],
  [radius, from + 0.001],
  [radius, to - 0.001],
  [radius, to],
  [0, to],
];

export const rgba = (hex, alpha = 255) =>
  [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(alpha);
export const paint = (hex, alpha) => ({ colour: rgba(hex, alpha) });

/** A texture for `writeTxd`. `colourAt` takes u and v, and gives a colour, and perhaps its brightness and alpha. */
export function texture(name, side, colourAt) {
  const data = Array.from({ length: side * side }, (_, pixel) => {
    const [hex, light = 1, alpha = 255] = [
      colourAt(((pixel % side) + 0.5) / side, (Math.floor(pixel / side) + 0.5) / side),
    ].flat();
    const [red, green, blue] = rgba(hex).map((level) => Math.min(255, Math.round(level * light)));
    return [blue, green, red, alpha];
  });
  return { name, width: side, height: side, data: data.flat() };
}
