// The models of the demo's map. Each stands about its own origin, and map.mjs places it.
import { disc, MeshBuilder, paint } from './mesh.mjs';

const [IRON, WHITE, RED, GLOW] = ['#2b2d33', '#f2efe8', '#c8452f', '#fff3b0'].map((hex) => paint(hex));
const [TIMBER, ROCK, GRASS, SLATE] = ['#6d5238', '#6a6f7c', '#6f8f5a', '#56606e'].map((hex) => paint(hex));
const PLANKS = { texture: 'planks' };

/** A parallelogram in squares of `tile` metres, on each of which a texture repeats. It faces along `across` x `up`. */
function panel(mesh, corner, across, up, texture, tile) {
  const stepsOf = (side) => {
    const tiles = Math.hypot(...side) / tile;
    const count = Math.min(8, Math.ceil(tiles));
    return Array.from({ length: count + 1 }, (_, step) => [step / count, (step * tiles) / count]);
  };
  const rows = stepsOf(up).map(([b, v]) =>
    stepsOf(across).map(([a, u]) => ({
      position: corner.map((start, axis) => start + a * across[axis] + b * up[axis]),
      uv: [u, -v],
    })),
  );
  return mesh.sheet(rows, { texture });
}

const flat = (mesh, [west, south], [east, north], z, texture, tile) =>
  panel(mesh, [east, south, z], [0, north - south, 0], [west - east, 0, 0], texture, tile);

/** Four walls about the origin. A negative size turns them inwards. */
function walls(mesh, [x, y], [bottom, top], texture, tile) {
  // prettier-ignore
  const corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
  corners.forEach(([east, north], index) => {
    const next = corners[(index + 1) % 4];
    panel(
      mesh,
      [east, north, bottom],
      [next[0] - east, next[1] - north, 0],
      [0, 0, top - bottom],
      texture,
      tile,
    );
  });
  return mesh;
}

const ground = (mesh, [x, y]) =>
  walls(flat(mesh, [-x, -y], [x, y], 0, 'paving', 3), [x, y], [-2, 0], 'paving', 2);

const TOWER = 30;

/** Its origin is on the floor of its gallery. */
// prettier-ignore
function tower(mesh) {
  for (let band = 0; band < 5; band++) {
    const ring = (step) => [2.4 + 0.45 * (5 - step), TOWER * (step / 5 - 1)];
    mesh.lathe([0, 0, -0.3], [ring(band), ring(band + 1)], band % 2 ? RED : WHITE);
  }
  return mesh.lathe([0, 0, 0], disc(3.4, -0.3, 0.01), paint('#8b8f99')).lathe([0, 0, -TOWER], [[17, -3], [12, -0.9], [7, -0.2], [0, 0]], ROCK);
}

/** By name, what builds each model on a mesh. */
// prettier-ignore
export const MODELS = {
  sorrel_sea: (mesh) => flat(mesh, [-900, -900], [900, 900], 0, 'sea', 9),
  sorrel_quay(mesh) {
    flat(mesh, [-40, -4.5], [5, 3.6], 0, 'planks', 1.6).box([-17.5, -0.45, -0.18], [45, 8.1, 0.3], TIMBER);
    for (let x = 5; x > -40; x -= 5) for (const y of [-4.5, 3.6]) mesh.lathe([x, y, 0], disc(0.19, -1.2, 0.65), TIMBER);
  },
  sorrel_lamp: (mesh) => mesh.lathe([0, 0, 0], [[0.14, 0], [0.12, 0.5], [0.05, 0.6], [0.04, 3.1]], IRON).box([0, 0, 3.27], [0.2, 0.2, 0.36], WHITE, [1.5, 1.5]).box([0, 0, 3.52], [0.42, 0.42, 0.14], IRON, [0.2, 0.2]),
  sorrel_lamplight: (mesh) => mesh.box([0, 0, 3.27], [0.22, 0.22, 0.36], GLOW, [1.5, 1.5]),
  sorrel_barrel: (mesh) => mesh.lathe([0, 0, 0], [[0.28, 0], [0.36, 0.3], [0.36, 0.6], [0.28, 0.9], [0, 0.901]], paint('#3f7f88')),
  sorrel_buoy: (mesh) => mesh.lathe([0, 0, 0], [[0.5, -0.2], [0.55, 0.15], [0.2, 0.3], [0.08, 1.2], [0, 1.25]], RED),
  sorrel_mole: (mesh) => ground(mesh, [16, 55]),
  sorrel_shore: (mesh) => ground(mesh, [60, 110]),
  sorrel_hill: (mesh) => mesh.lathe([0, 0, 0], [[60, -2], [48, 4]], ROCK).lathe([0, 0, 0], [[48, 4], [33, 13], [12, 20], [0, 21]], GRASS),
  sorrel_shed: (mesh) => walls(mesh, [4, 8], [0, 4], 'brick', 4).box([0, 0, 4.9], [8.6, 16.6, 1.8], SLATE, [0.02, 1]),
  sorrel_fence: (mesh) => panel(mesh, [-3, 0, 0], [6, 0, 0], [0, 0, 2], 'railings', 2).box([-3, 0, 1.1], [0.14, 0.14, 2.2], IRON).box([3, 0, 1.1], [0.14, 0.14, 2.2], IRON),
  sorrel_gate: (mesh) => mesh.box([0, 0, 0.2], [6, 0.1, 0.22], RED).box([0, 0, -0.3], [6, 0.1, 0.22], WHITE),
  // Its origin is on its roof.
  sorrel_cannery(mesh) {
    flat(mesh, [-10, -8], [5, 11], 0, 'paving', 3);
    const [x, y] = [-2.5, 1.5];
    for (const [corner, across] of [[[-10, -8], [15, 0]], [[5, -8], [0, 19]], [[5, 11], [-15, 0]], [[-10, 11], [0, -19]]]) panel(mesh, [...corner, -19], [...across, 0], [0, 0, 19], 'brick', 3.8);
    for (const side of [-1, 1]) mesh.box([x + 7.4 * side, y, 0.2], [0.3, 19.1, 0.4], WHITE).box([x, y + 9.4 * side, 0.2], [14.5, 0.3, 0.4], WHITE);
    mesh.lathe([-6.25, 9, 0], [[0.8, 0], [0.55, 4.4], [0.7, 4.45], [0.7, 4.75], [0, 4.751]], RED).box([-7.5, -5, 1.2], [2.6, 2.6, 2.4], SLATE);
  },
  sorrel_tower: tower,
  lodsorrel_tower: (mesh) => tower(mesh).lathe([0, 0, 0], disc(1.7, 0, 2.2), GLOW).lathe([0, 0, 0], [[2.3, 2.2], [0, 3.8]], RED),
  sorrel_tarp: (mesh) => mesh.lathe([0, 0, 0], [[1, -1.5], [0.6, 0.3], [0, 0.7]], paint('#5f7050')),
  sorrel_office(mesh) {
    flat(mesh, [-4.5, -6], [4.5, 6], 0, 'planks', 1.6);
    mesh.box([0, 0, 3.45], [9, 12, 0.1], WHITE);
    walls(mesh, [-4.5, 6], [0, 3.4], 'plaster', 3.4).box([-0.3, -5.97, 1.05], [1.1, 0.1, 2.1], TIMBER);
    for (const [x, y, size] of [[-4.47, 0, [0.06, 2.2, 1.3]], [4.47, -2, [0.06, 2.2, 1.3]], [0, 5.97, [2.2, 0.06, 1.3]]]) mesh.box([x, y, 1.9], size, paint('#cfe8f5'));
  },
  sorrel_shelf(mesh) {
    mesh.box([0, 0.18, 1], [1.6, 0.04, 2], TIMBER);
    for (let shelf = 0; shelf < 5; shelf++) mesh.box([0, 0, 0.05 + 0.47 * shelf], [1.6, 0.4, 0.05], PLANKS);
    for (let book = 0; book < 24; book++) mesh.box([(book % 6) * 0.24 - 0.6, 0, 0.24 + 0.47 * Math.floor(book / 6)], [0.19, 0.26, 0.33], [RED, SLATE, GRASS, WHITE][(book * book + (book >> 2)) % 4]);
  },
};

/** The lighthouse's railing, which is in the cast. Its "Root" is the switch. */
// prettier-ignore
export function gallery() {
  const [mesh, lever] = [new MeshBuilder(0), new MeshBuilder(1)];
  for (const z of [-0.55, -0.1]) mesh.lathe([0, 0, z], [[3.3, 0], [3.33, 0.03], [3.3, 0.06], [3.27, 0.03], [3.3, 0]], IRON);
  for (let post = 0; post < 14; post++) mesh.box([3.3 * Math.cos((post * Math.PI) / 7), 3.3 * Math.sin((post * Math.PI) / 7), -0.55], [0.05, 0.05, 0.9], IRON);
  return [mesh.box([-1.6, 0.3, -0.55], [0.22, 0.22, 0.9], IRON), lever.box([0, 0, 0], [0.26, 0.26, 0.1], RED)];
}

function seaAt(u, v) {
  const turn = 2 * Math.PI;
  const swell =
    Math.sin(turn * 5 * u + 1.6 * Math.sin(turn * 2 * v)) *
    Math.sin(turn * (2 * u + v) + Math.sin(turn * 3 * v));
  return ['#27526e', 1 + 0.1 * swell + 0.3 * Math.max(0, swell) ** 6];
}

function brickAt(u, v) {
  const [side, height] = [Math.abs(u - 0.5), Math.abs(v - 0.45)];
  if (side < 0.2 && height < 0.24)
    return side < 0.015 || side > 0.17 || height > 0.21 ? '#e8e2d4' : '#35485a';
  const course = Math.floor(v * 16);
  return [
    '#a5583f',
    (v * 16) % 1 < 0.25 ? 1.2 : 0.9 + 0.04 * ((course * 3 + Math.floor(u * 6 + course / 2)) % 4),
  ];
}

/** By name, the colour of each texture at u and v. */
export const TEXTURES = {
  sea: seaAt,
  brick: brickAt,
  paving: (u, v) => [
    '#8d8b86',
    (2 * u) % 1 < 0.03 || (2 * v) % 1 < 0.03
      ? 0.75
      : 1 - 0.04 * ((Math.floor(2 * u) + Math.floor(2 * v)) % 2),
  ],
  plaster: (u, v) => (v > 0.7 ? ['#4f6f66', v < 0.72 || (u * 4) % 1 < 0.06 ? 0.75 : 1] : '#e4d8bd'),
  railings: (u, v) => [
    '#2b2d33',
    1,
    (u * 8) % 1 < 0.25 || Math.abs(Math.abs(v - 0.5) - 0.38) < 0.03 ? 255 : 0,
  ],
};
