import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MeshBuilder } from '../../scripts/demo/mesh.mjs';
import {
  instanceRow,
  turned,
  writeArchive,
  writeBinaryIpl,
  writeSections,
  writeTimecyc,
} from '../../scripts/writers/map.mjs';
import { writeDff, writeTxd } from '../../scripts/writers/renderware.mjs';
import { Random, times } from './random.mjs';

/** A map of stock size is 10 by 10 districts. */
const DISTRICT = { side: 600, models: 140, placements: 510, inText: 90, lods: 60, dictionaries: 4 };
const [BOXES, TEXTURES] = [9, 16];

function modelFile(random) {
  const mesh = new MeshBuilder(0);
  const names = times(3, () => `t${random.whole(0, TEXTURES - 1)}`);
  times(BOXES, (box) => mesh.box(random.point(8), [6, 6, 10], { texture: names[box % names.length] }));
  const lit = () => mesh.positions.map(() => [...times(3, () => random.whole(30, 120)), 255]);
  return writeDff({
    frames: [{ name: 'Root', parent: -1 }],
    meshes: [{ ...mesh, normals: undefined, day: lit(), night: lit() }],
  });
}

function dictionaryFile(random) {
  return writeTxd(
    times(TEXTURES, (index) => {
      const side = 64 << (index % 3);
      // Each block's first colour is the greater, so it has no clear texel.
      const data = times(side ** 2 / 16, () => [
        random.whole(0, 255),
        200,
        0,
        60,
        ...times(4, () => random.whole(0, 255)),
      ]);
      return { name: `t${index}`, width: side, height: side, compression: 'DXT1', data: data.flat() };
    }),
  );
}

function districtOf(number, [west, south]) {
  const random = new Random(number);
  const { side, models, placements, inText, lods, dictionaries } = DISTRICT;
  const first = number * models;
  // A few LOD models serve all of a district's LODs.
  const isLodModel = (index) => index < 20;
  const definitions = times(models, (index) => [
    first + index,
    `m${first + index}`,
    `d${number}_${index % dictionaries}`,
    isLodModel(index) ? 800 : random.whole(60, 299),
    0,
  ]);
  const instances = times(placements, (row) => ({
    id: first + (row < lods ? row % 20 : 20 + (row % (models - 20))),
    position: [west + random.between(0, side), south + random.between(0, side), random.between(0, 20)].map(
      (value) => Number(value.toFixed(3)),
    ),
    rotation: turned(random.between(0, 360)),
    lod: row >= inText && row < inText + lods ? row - inText : -1,
  }));
  return {
    name: `part${number}`,
    definitions,
    text: instances.slice(0, inText),
    binary: instances.slice(inText),
  };
}

/** A folder of San Andreas with a map alone. The larger has the stock one at its west end, and no models. */
export function writeMap(folder, { copies }) {
  const districts = times(100 * copies, (number) =>
    districtOf(
      number,
      [Math.floor(number / 10), number % 10].map((step) => (step - 5) * DISTRICT.side),
    ),
  );
  const random = new Random(500);
  const [models, dictionary] = [times(50, () => modelFile(random)), dictionaryFile(random)];
  const rows = copies === 1 ? districts.flatMap(({ definitions }) => definitions) : [];
  const grey = [120, 120, 120];
  const files = {
    'gta_sa.exe': '',
    'data/gta.dat': ['IDE', 'IPL']
      .flatMap((kind) => districts.map(({ name }) => `${kind} data/maps/${name}.${kind}\r\n`))
      .join(''),
    'data/timecyc.dat': writeTimecyc(
      Array(184).fill({ ambient: [20, 20, 20], actors: grey, top: grey, bottom: grey }),
    ),
    'models/gta3.img': writeArchive(
      Object.fromEntries([
        ...districts.map(({ name, binary }) => [`${name}_stream0.ipl`, writeBinaryIpl(binary)]),
        ...rows.flatMap(([id, model, txd]) => [
          [`${model}.dff`, models[id % models.length]],
          [`${txd}.txd`, dictionary],
        ]),
      ]),
    ),
  };
  for (const { name, definitions, text } of districts) {
    files[`data/maps/${name}.ide`] = writeSections({ objs: definitions });
    files[`data/maps/${name}.ipl`] = writeSections({ inst: text.map(instanceRow) });
  }
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}
