// Rigid models. Each has a top frame, which stays at the scene's origin, and a frame "Root", which its animation moves.
import { writeDff, writeTxd } from '../writers/renderware.mjs';
import { disc, MeshBuilder, paint, texture } from './mesh.mjs';
import { gallery } from './scenery.mjs';
import { crlf } from './spelling.mjs';

const [TOP, ROOT] = [0, 1];
const [IRON, BRASS, WHITE] = [paint('#2b2d33'), paint('#c99a3c'), paint('#f2efe8')];
const PLANKS = { texture: 'planks' };

export function planksAt(u, v) {
  const grain = 0.95 + 0.05 * Math.sin(v * 190 + 3 * Math.sin(u * 9 + Math.floor(v * 5) * 2));
  return ['#b98a55', (v * 5) % 1 < 0.07 ? 0.55 : grain - 0.05 * (Math.floor(v * 5) % 2)];
}

/** Battens, and the stencil of a lighthouse. */
function crateAt(u, v) {
  const side = Math.abs(u - 0.5);
  const edge = Math.max(side, Math.abs(v - 0.5));
  if (edge > 0.39) return ['#96683a', edge < 0.405 ? 0.6 : 1];
  const isTower = v > 0.4 && v < 0.78 && side < 0.045 + (v - 0.4) * 0.13 && (v * 8) % 1 > 0.2;
  const isLamp = side < 0.04 && v > 0.3 - (0.04 - side) * 1.5 && v < 0.38;
  const isBeam = side > 0.08 && side < 0.3 && Math.abs(v - 0.33) < side * 0.22;
  return isTower || isLamp || isBeam ? '#8c2a1e' : planksAt(u, v);
}

const WHEELS = {
  wheel_lb: [-0.92, -1.45, -0.6],
  wheel_lf: [-0.92, 1.6, -0.6],
  wheel_rb: [0.92, -1.45, -0.6],
  wheel_rf: [0.92, 1.6, -0.6],
};
/** The frames below "Root", each with its place. */
const PARTS = { csvan: WHEELS, csgull: { wing_l: [0, 0, 0], wing_r: [0, 0, 0] } };

// prettier-ignore
function van() {
  const blue = paint('#3f8fa8');
  const mesh = new MeshBuilder(ROOT)
    .box([0, 0, -0.42], [2, 4.7, 0.3], blue).box([0, 1.85, 0], [2, 1, 0.55], blue, [0.94, 0.9]).box([0, 0.85, 1.1], [1.9, 1.25, 0.07], WHITE)
    .box([0, 0.28, 0.02], [2, 0.08, 0.6], blue).box([0, 2.38, -0.45], [2.05, 0.12, 0.16], WHITE).box([0, -2.32, -0.08], [2, 0.06, 0.4], PLANKS)
    .box([0, 0.85, 0.68], [1.9, 1.2, 0.8], paint('#bfe3f0', 50), [0.96, 0.96]);
  for (const side of [-1, 1]) {
    mesh.box([side * 0.97, 0.82, 0], [0.06, 1.1, 0.56], blue).box([side * 0.97, -1.03, -0.08], [0.06, 2.55, 0.4], PLANKS).box([side * 0.7, 2.34, 0], [0.28, 0.06, 0.18], paint('#ffe9a8'));
    for (const y of [0.28, 1.42]) mesh.box([side * 0.92, y, 0.68], [0.07, 0.07, 0.82], WHITE);
    }
  const wheels = Object.keys(WHEELS).map((_, index) => new MeshBuilder(ROOT + 1 + index).lathe([0, 0, 0], disc(0.4, -0.14, 0.14), IRON, 'x').lathe([0, 0, 0], disc(0.2, -0.15, 0.15), WHITE, 'x'));
  return [mesh, ...wheels];
}

// prettier-ignore
const PROPS = {
  cscrate: () => [new MeshBuilder(ROOT).box([0, 0, 0], [0.8, 0.8, 0.8], { texture: 'crate' })],
  csvan: van,
  cslantern: () => [
    new MeshBuilder(ROOT)
      .lathe([0, 0, 0], [[0.085, -0.22], [0.03, -0.16], [0.008, -0.15], [0.008, -0.06]], IRON)
      .lathe([0, 0, 0], [[0.06, -0.38], [0.075, -0.3], [0.06, -0.22]], paint('#fff3b0'))
      .lathe([0, 0, 0], disc(0.08, -0.42, -0.38), IRON),
  ],
  // The desk and the stool never move, so they hang from the top frame.
  csmug: () => [
    new MeshBuilder(ROOT).lathe([0, 0, 0], disc(0.045, -0.05, 0.05), WHITE).box([0.06, 0, 0], [0.04, 0.012, 0.06], WHITE),
    new MeshBuilder(TOP).box([0, 0.3, -0.28], [1.7, 0.75, 0.06], PLANKS).box([-0.65, 0.3, -0.65], [0.34, 0.65, 0.7], PLANKS).box([0.65, 0.3, -0.65], [0.34, 0.65, 0.7], PLANKS).lathe([0, 1.15, 0], disc(0.22, -1, -0.47), IRON),
  ],
  cslens: () => [
    new MeshBuilder(ROOT)
      .lathe([0, 0, 0], Array.from({ length: 25 }, (_, step) => [0.22 + 0.2 * Math.sin((step * Math.PI) / 24) + 0.035 * (step % 2), step / 30 - 0.4]), paint('#c9f4ee', 170))
      .lathe([0, 0, 0], [[0, -0.12], [0.1, -0.06], [0.1, 0.06], [0, 0.12]], paint('#fff3b0'))
      .lathe([0, 0, 0], disc(0.28, -0.46, -0.4), BRASS).lathe([0, 0, 0], [[0.28, 0.4], [0.05, 0.52], [0, 0.6]], BRASS)
      .box([0.46, 0, 0], [0.03, 0.05, 0.86], BRASS).box([-0.46, 0, 0], [0.03, 0.05, 0.86], BRASS),
    new MeshBuilder(TOP).lathe([0, 0, 0], [[0.45, -1], [0.4, -0.9], [0.16, -0.8], [0.14, -0.2], [0.3, -0.07], [0, -0.06]], IRON),
  ],
  csgull: () => [
    new MeshBuilder(ROOT).box([0, 0, 0], [0.14, 0.42, 0.13], WHITE, [0.7, 0.8]).box([0, 0.22, 0.07], [0.09, 0.11, 0.09], WHITE).box([0, 0.31, 0.06], [0.025, 0.08, 0.025], paint('#f2b632')),
    ...[-1, 1].map((side, index) => new MeshBuilder(ROOT + 1 + index).box([side * 0.25, 0, 0.04], [0.42, 0.18, 0.015], paint('#c3cad2')).box([side * 0.52, -0.02, 0.04], [0.12, 0.12, 0.015], IRON)),
  ],
  csgallery: gallery,
};

export function propFiles() {
  const models = Object.entries(PROPS).map(([name, meshesOf]) => {
    const parts = Object.entries(PARTS[name] ?? {}).map(([part, position]) => ({
      name: part,
      parent: ROOT,
      position,
    }));
    return [
      `${name}.dff`,
      writeDff({
        frames: [{ name, parent: -1 }, { name: 'Root', parent: TOP }, ...parts],
        meshes: meshesOf(),
      }),
    ];
  });
  return {
    ...Object.fromEntries(models),
    'harbour.txd': writeTxd([texture('planks', 64, planksAt), texture('crate', 128, crateAt)]),
    'harbour.ide': crlf([
      'hier',
      ...Object.keys(PROPS).map((name, index) => `${300 + index}, ${name}, harbour`),
      'end',
    ]),
  };
}
