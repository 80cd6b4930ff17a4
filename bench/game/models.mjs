import { MeshBuilder } from '../../scripts/demo/mesh.mjs';
import { writeDff, writeTxd } from '../../scripts/writers/renderware.mjs';
import { Random, times } from './random.mjs';

const BOXES = 60;
const TEXTURE_SIDE = 256;

/** A DFF and a TXD for each name, which together take some 80 kB, as a stock cutscene model does. */
export function modelFiles(names) {
  const random = new Random(400);
  return names.flatMap((name) => {
    const mesh = new MeshBuilder(0);
    times(BOXES / 2 + random.whole(0, BOXES / 3), () =>
      mesh.box(random.point(1), [0.1, 0.1, 0.1], { texture: name }),
    );
    const data = Buffer.from(times(TEXTURE_SIDE ** 2 / 2, () => random.whole(0, 255)));
    return [
      [`${name}.dff`, writeDff({ frames: [{ name: 'Root', parent: -1 }], meshes: [mesh] })],
      [
        `${name}.txd`,
        writeTxd([{ name, width: TEXTURE_SIDE, height: TEXTURE_SIDE, compression: 'DXT1', data }]),
      ],
    ];
  });
}
