import { mat3, mat4 } from 'gl-matrix';
import { writeDff, writeTxd } from '../writers/renderware.mjs';
import { MeshBuilder, paint, texture } from './mesh.mjs';
import { BIND, boneIndex, BONES, pointOn, REST } from './rig.mjs';

// prettier-ignore
const PEOPLE = {
  csmara: { skin: '#e0a884', hair: '#7a2f1c', hairline: 0.92, bun: true, coat: '#f2b632', hem: -0.26, trousers: '#27384f', boots: '#b5392c', girth: 0.94 },
  csteo: { skin: '#d39a73', hair: '#3a2418', hairline: 0.62, hat: '#c8452f', coat: '#f0ebe0', stripes: '#24487a', hem: -0.04, trousers: '#4d6b57', boots: '#3a2a20', girth: 1 },
  csquill: { skin: '#e8b89c', hair: '#d8d8d4', hairline: 0.62, beard: true, hat: '#f4f1ea', peak: true, coat: '#22375e', hem: -0.2, trousers: '#3c3f48', boots: '#1c1c20', girth: 1.18 },
};
const AROUND = 14;

/** u = 0.5 is straight ahead, and v = 0 the top. */
function faceAt({ skin, hair, hairline, beard }, u, v) {
  const side = Math.abs(u - 0.5);
  const within = (x, y, width, height) => ((side - x) / width) ** 2 + ((v - y) / height) ** 2 < 1;
  const fringe = side < 0.17 ? 0.26 + 2.5 * side * side : Math.min(hairline, 0.33 + 5 * (side - 0.17));
  if (v < fringe) return [hair, 0.92 + 0.08 * Math.sin(u * 150)];
  if (within(0.065, 0.47, 0.014, 0.034)) return '#22201f';
  if (within(0.068, 0.385, 0.034, 0.014)) return hair;
  if (within(0, 0.71 - 8 * side * side, 0.045, 0.013)) return '#8f4136';
  if (beard && v > 0.64 - side * 0.3 && side < 0.26) return hair;
  return [skin, within(0.1, 0.6, 0.04, 0.05) ? 0.95 : 1];
}

function coatAt({ coat, stripes }, u, v) {
  if (stripes) return Math.floor(v * 16) % 2 ? stripes : coat;
  const side = Math.abs(u - 0.5);
  if (Math.hypot((side - 0.04) * 1.3, (v % 0.17) - 0.1) < 0.02 && v > 0.17 && v < 0.8) return '#4a3418';
  const isPocket = side > 0.1 && side < 0.2 && Math.abs(v - 0.72) < 0.015;
  return [coat, side < 0.01 || isPocket ? 0.7 : 1];
}

/** A ring is [bone, how far along it, half width, half depth, how far ahead, a second bone that shares it]. */
function loft(mesh, rings, material) {
  const rows = rings.map(([bone, along, width, depth = width, ahead = 0, shared], index) =>
    Array.from({ length: AROUND + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / AROUND;
      const position = pointOn(bone, along, ahead - depth * Math.cos(angle), -width * Math.sin(angle));
      return {
        position,
        uv: [step / AROUND, 1 - index / (rings.length - 1)],
        bones: [bone, shared ?? bone].map(boneIndex),
      };
    }),
  );
  mesh.sheet(rows, material);
}

function ball(bone, along, ahead, [height, width, depth], from = 0) {
  return Array.from({ length: 11 }, (_, step) => {
    const level = from === 0 ? -1 + step / 5 : from + ((1 - from) * step) / 10;
    const girth = Math.max(0.01, (1 - Math.abs(level) ** 2.6) ** 0.45);
    return [bone, along + height * level, width * girth, depth * girth, ahead];
  });
}

// prettier-ignore
function bodyOf(name, { skin, hair, hat, peak, bun, coat, stripes, hem, trousers, boots, girth }) {
  const mesh = new MeshBuilder(0);
  const cloth = { texture: `${name}_coat` };
  const torso = [['pelvis', hem, 0.2 - hem / 9, 0.135 - hem / 7], ['pelvis', hem / 2 + 0.02, 0.195, 0.135], ['spine', 0.04, 0.175, 0.125, 0.02, 'pelvis'], ['spine', 0.17, 0.17, 0.12, 0.02], ['chest', 0.05, 0.185, 0.128, 0.015, 'spine'], ['chest', 0.17, 0.2, 0.118], ['chest', 0.245, 0.17, 0.085, -0.01], ['chest', 0.285, 0.06, 0.06, -0.015]];
  loft(mesh, torso.map(([bone, along, width, depth, ...rest]) => [bone, along, width * girth, depth * girth, ...rest]), cloth);
  loft(mesh, [['neck', -0.01, 0.047], ['head', 0.03, 0.045]], paint(skin));
  // The chin follows the jaw halfway.
  const head = ball('head', 0.085, 0.012, [0.13, 0.098, 0.108]).map((ring) => (ring[1] < 0.02 ? [...ring, 'jaw'] : ring));
  loft(mesh, head, { texture: `${name}_face` });
  loft(mesh, ball('head', 0.068, 0.118, [0.022, 0.014, 0.016]), paint(skin));
  if (bun) loft(mesh, ball('head', 0.16, -0.11, [0.055, 0.055, 0.055]), paint(hair));
  if (hat) loft(mesh, ball('head', 0.13, 0.008, [peak ? 0.1 : 0.125, 0.108, 0.118], 0.2), paint(hat));
  if (peak) loft(mesh, ball('head', 0.152, 0.06, [0.012, 0.095, 0.12]), paint('#1c1c20'));
  for (const side of ['left', 'right']) {
    const [arm, forearm, hand, thigh, calf, foot] = ['upper arm', 'forearm', 'hand', 'thigh', 'calf', 'foot'].map((part) => `${side} ${part}`);
    const sleeve = [[arm, -0.045, 0.01], [arm, -0.02, 0.048], [arm, 0.05, 0.062], [arm, 0.2, 0.056], [forearm, 0, 0.052, 0.052, 0, arm], [forearm, 0.1, 0.048], [forearm, 0.215, 0.042], [forearm, 0.216, 0.02]];
    loft(mesh, sleeve, stripes ? cloth : paint(coat));
    loft(mesh, ball(hand, 0.055, 0, [0.07, 0.025, 0.042]), paint(skin));
    loft(mesh, [[thigh, -0.04, 0.08, 0.09, 0, 'pelvis'], [thigh, 0.12, 0.085], [thigh, 0.3, 0.072], [calf, 0, 0.066, 0.066, 0, thigh], [calf, 0.12, 0.062], [calf, 0.3, 0.052]], paint(trousers));
    loft(mesh, [[calf, 0.26, 0.05], [calf, 0.261, 0.064], [calf, 0.44, 0.056], [foot, 0.02, 0.057, 0.08, 0.02], [foot, 0.06, 0.06, 0.13, 0.06], [foot, 0.11, 0.06, 0.135, 0.06], [foot, 0.111, 0.001, 0.001, 0.06]], paint(boots));
  }
  const skinning = { joints: mesh.bones.map((pair) => [...pair, 0, 0]), weights: mesh.bones.map(([a, b]) => (a === b ? [1, 0, 0, 0] : [0.5, 0.5, 0, 0])), inverseBinds: BIND.map((bind) => mat4.invert([], bind)) };
  return { ...mesh, skin: skinning };
}

export function peopleFiles() {
  const bones = BONES.map(({ name, id, parent, position }, index) => ({
    name,
    id,
    position,
    parent: parent + 1,
    axes: mat3.fromQuat([], REST[index]),
  }));
  return Object.fromEntries(
    Object.entries(PEOPLE).flatMap(([name, looks]) => [
      [`${name}.dff`, writeDff({ frames: [{ name, parent: -1 }, ...bones], meshes: [bodyOf(name, looks)] })],
      [
        `${name}.txd`,
        writeTxd([
          texture(`${name}_face`, 128, (u, v) => faceAt(looks, u, v)),
          texture(`${name}_coat`, 64, (u, v) => coatAt(looks, u, v)),
        ]),
      ],
    ]),
  );
}
