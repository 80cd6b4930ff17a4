// The player draws no world, so the demo's scenery is in its casts. It hangs from each model's top frame, whose
// ground is at -1, since the game lifts a cast by one unit.
import { disc, MeshBuilder, paint } from './mesh.mjs';

const [TOP, ROOT] = [0, 1];
const [IRON, WHITE, RED, GLOW] = ['#2b2d33', '#f2efe8', '#c8452f', '#fff3b0'].map((hex) => paint(hex));
const [TIMBER, ROCK] = [paint('#5d4530'), paint('#4a4f5c')];

/** A level rectangle, on which a texture repeats every `tile` metres. */
function flat(mesh, [west, south], [east, north], z, texture, tile) {
  const rows = [south, north].map((y) =>
    [west, east].map((x) => ({ position: [x, y, z], uv: [y / tile, x / tile] })),
  );
  mesh.sheet(rows, { texture });
}

const sea = (mesh, z) => flat(mesh, [-400, -400], [400, 400], z, 'sea', 9);

/** From its rock up to the floor of its gallery, which is at `z`. */
// prettier-ignore
function tower(mesh, [x, y, z], height) {
  for (let band = 0; band < 5; band++) {
    const ring = (step) => [2.4 + 0.22 * (5 - step), height * (step / 5 - 1)];
    mesh.lathe([x, y, z - 0.3], [ring(band), ring(band + 1)], band % 2 ? RED : WHITE);
  }
  mesh.lathe([x, y, z], disc(3.4, -0.3, 0.01), paint('#8b8f99'));
  mesh.lathe([x, y, z - height], [[10, -3], [7, -0.9], [4.6, -0.2], [0, 0]], ROCK);
}

// prettier-ignore
function lamp(mesh, [x, y]) {
  mesh.lathe([x, y, -1], [[0.14, 0], [0.12, 0.5], [0.05, 0.6], [0.04, 3.1]], IRON).box([x, y, 2.27], [0.2, 0.2, 0.36], GLOW, [1.5, 1.5]).box([x, y, 2.52], [0.42, 0.42, 0.14], IRON, [0.2, 0.2]);
}

/** Pier nine, with the lighthouse across the water. Its "Root" is a buoy. */
// prettier-ignore
export function quay() {
  const mesh = new MeshBuilder(TOP);
  sea(mesh, -2.1);
  flat(mesh, [-40, -4.5], [5, 3.6], -0.99, 'planks', 1.6);
  mesh.box([-17.5, -0.45, -1.17], [45, 8.1, 0.3], TIMBER);
  for (let x = 5; x > -40; x -= 5) for (const y of [-4.5, 3.6]) mesh.lathe([x, y, 0], disc(0.19, -2.2, -0.35), TIMBER);
  for (const x of [-22, -12, -2.6]) lamp(mesh, [x, 3.1]);
  for (const [x, y] of [[3.3, 2.8], [4.1, 2.3], [-6.4, 2.9]]) mesh.lathe([x, y, -1], [[0.28, 0], [0.36, 0.3], [0.36, 0.6], [0.28, 0.9], [0, 0.901]], paint('#3f6f78'));
  const [x, y, z] = [-14, 78, 11];
  tower(mesh, [x, y, z], 11.5);
  mesh.lathe([x, y, z], disc(1.7, 0, 2.2), paint('#a9c4cc')).lathe([x, y, z], [[2.3, 2.2], [0, 3.8]], RED);
  for (const [hill, radius, height] of [[[-95, 70], 46, 11], [[60, 125], 50, 8], [[-120, -10], 50, 14]]) mesh.lathe([...hill, -2.2], [[radius, 0], [0.55 * radius, 0.6 * height], [0.2 * radius, 0.95 * height], [0, height]], ROCK);
  return [mesh, new MeshBuilder(ROOT).lathe([0, 0, 0], [[0.5, -0.2], [0.55, 0.15], [0.2, 0.3], [0.08, 1.2], [0, 1.25]], RED)];
}

/** The top of the lighthouse. Its "Root" is the switch. */
// prettier-ignore
export function gallery() {
  const mesh = new MeshBuilder(TOP);
  sea(mesh, -14);
  tower(mesh, [0, 0, -1], 11.5);
  for (const z of [-0.55, -0.1]) mesh.lathe([0, 0, z], [[3.3, 0], [3.33, 0.03], [3.3, 0.06], [3.27, 0.03], [3.3, 0]], IRON);
  for (let post = 0; post < 14; post++) mesh.box([3.3 * Math.cos((post * Math.PI) / 7), 3.3 * Math.sin((post * Math.PI) / 7), -0.55], [0.05, 0.05, 0.9], IRON);
  mesh.box([-1.6, 0.3, -0.55], [0.22, 0.22, 0.9], IRON);
  return [mesh, new MeshBuilder(ROOT).box([0, 0, 0], [0.26, 0.26, 0.1], RED)];
}

export function seaAt(u, v) {
  const turn = 2 * Math.PI;
  const swell =
    Math.sin(turn * 5 * u + 1.6 * Math.sin(turn * 2 * v)) *
    Math.sin(turn * (2 * u + v) + Math.sin(turn * 3 * v));
  return ['#27526e', 1 + 0.1 * swell + 0.3 * Math.max(0, swell) ** 6];
}
