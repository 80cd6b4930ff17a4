import { MeshBuilder } from '../../scripts/demo/mesh.mjs';
import { writeDff, writeTxd } from '../../scripts/writers/renderware.mjs';
import { cameraClip, writeWad } from '../../scripts/writers/wad.mjs';

/** A rigid model, whose one moving frame is "Root". */
export function cubeDff(material = {}, side = 1) {
  const frames = [
    { name: 'top', parent: -1 },
    { name: 'Root', parent: 0 },
  ];
  return writeDff({ frames, meshes: [new MeshBuilder(1).box([0, 0, 0], [side, side, side], material)] });
}

/** A cube on bone 5, which stands a metre above bone 0. The skin counts them in the other order than the frames. */
export function skinnedDff(material = {}, side = 1) {
  const frames = [
    { name: 'top', parent: -1 },
    { name: 'Hip', parent: 0, id: 0 },
    { name: 'Toe', parent: 1, id: 44 },
    { name: 'Head', parent: 1, id: 5, position: [0, 0, 1] },
  ];
  const mesh = new MeshBuilder(0).box([0, 0, 1], [side, side, side], material);
  const lowered = (z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -z, 1];
  mesh.skin = {
    joints: mesh.positions.map(() => [1, 0, 0, 0]),
    weights: mesh.positions.map(() => [1, 0, 0, 0]),
    inverseBinds: [0, 1, 0].map(lowered),
  };
  return writeDff({ frames, meshes: [mesh], boneIds: [0, 5, 44] });
}

/** Takes the red, green and blue of each texture, by name. */
export function plainTxd(colours) {
  return writeTxd(
    Object.entries(colours).map(([name, [red, green, blue]]) => ({
      name,
      width: 1,
      height: 1,
      data: [blue, green, red, 255],
    })),
  );
}

/** A camera and these clips, in which nothing moves. */
export function stillWad(names, frameCount = 301) {
  const views = Array(frameCount).fill({ position: [0, -5, 1], rotation: [0, 0, 0, 1], fov: 40 });
  const tracks = [{ kind: 5, frames: Array(frameCount).fill([0, 0, 1]) }];
  return writeWad([cameraClip('camera_0', views), ...names.map((name) => ({ name, tracks }))]);
}

/** A `fonts.txd` with 16 cells of 4 by 5 pixels to a row. Each of these codes fills its cell, with the code as its red. */
export function fontTxd(codes) {
  const data = Array.from({ length: 64 * 64 }, (_, at) => {
    const code = 0x20 + 16 * Math.floor(at / 64 / 5) + Math.floor((at % 64) / 4);
    return codes.includes(code) ? [255, 255, code, 255] : [255, 255, 255, 0];
  });
  return writeTxd([{ name: 'font1', width: 64, height: 64, data: data.flat() }]);
}
