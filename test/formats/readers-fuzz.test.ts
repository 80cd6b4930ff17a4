import { expect, test } from '@jest/globals';
import { writeTxd } from '../../scripts/writers/renderware.mjs';
import {
  instanceRow,
  writeBinaryIpl,
  writeEffects,
  writeSections,
  writeTimecyc,
} from '../../scripts/writers/map.mjs';
import { cameraClip, inflatedWad } from '../../scripts/writers/wad.mjs';
import { modelFromDff } from '../../src/animation/model/from-dff.js';
import { poseBones, posedVertices } from '../../src/animation/model/pose.js';
import { SAN_ANDREAS_MAP } from '../../src/core/game-maps.js';
import { gxtOfFxt, readFxt } from '../../src/formats/fxt/read.js';
import { withFontMap } from '../../src/formats/gxt/font-map.js';
import { readGxt } from '../../src/formats/gxt/read.js';
import { decodeString } from '../../src/formats/gxt/text.js';
import { readIde } from '../../src/formats/ide/read.js';
import { readCutsceneClothes } from '../../src/formats/map/clothes.js';
import { effectMatrix, particlesAt } from '../../src/stage/set/particles.js';
import { readEffects } from '../../src/formats/map/effects.js';
import { readIpl } from '../../src/formats/map/ipl.js';
import { readLoadList } from '../../src/formats/map/list.js';
import { readTimecyc } from '../../src/formats/map/timecyc.js';
import { readManifest } from '../../src/formats/mod-source/manifest.js';
import { readDff } from '../../src/formats/renderware/dff.js';
import { decodePixels } from '../../src/formats/renderware/pixels.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { rowsOfSheet } from '../../src/formats/sheet/headed-rows.js';
import { noteSheet } from '../../src/formats/sheet/read-notes.js';
import { readSheet } from '../../src/formats/sheet/read-sheet.js';
import { readSubtitles } from '../../src/formats/subtitles/read.js';
import { readAnim } from '../../src/formats/stories/animations.js';
import { readCamDurationMs } from '../../src/formats/stories/camera.js';
import { readStoriesCut } from '../../src/formats/stories/cut.js';
import { decodeText } from '../../src/formats/text/decode.js';
import { outlineOf } from '../../src/formats/wad/outline.js';
import { packOutline, unpackOutline } from '../../src/formats/wad/pack-outline.js';
import { readWad } from '../../src/formats/wad/read.js';
import { readZones } from '../../src/formats/zon/read.js';
import { fuzz, variantsOf } from '../support/fuzz.js';
import { buildGxt } from '../support/gxt-builder.js';
import { cubeDff, skinnedDff } from '../support/model-builder.js';
import { anim, cam, withHeader } from '../support/stories-builder.js';

function useDff(bytes) {
  const { bones, meshes } = modelFromDff(readDff(bytes));
  const pose = poseBones(bones, null, 0);
  for (const mesh of meshes) {
    const vertexCount = posedVertices(mesh, pose).length / 3;
    expect(mesh.surfaces.some(({ indices }) => indices.some((index) => index >= vertexCount))).toBe(false);
  }
}

function useTxd(bytes) {
  for (const texture of readTxd(bytes).textures)
    expect(decodePixels(texture)).toHaveLength(4 * texture.width * texture.height);
}

function useWad(bytes) {
  for (const { path } of unpackOutline(packOutline(outlineOf(readWad(bytes)))).clips)
    expect(path?.every(Number.isFinite) ?? true).toBe(true);
}

const useIpl = (form) => (bytes) => {
  for (const instance of readIpl(bytes, form).instances)
    expect(
      Object.values(instance ?? {})
        .flat()
        .every(Number.isFinite),
    ).toBe(true);
};

function useEffects(bytes) {
  for (const effect of readEffects(bytes))
    for (const emitter of effect.emitters) {
      const playing = { effect, until: Infinity, placeAt: () => effectMatrix([0, 0, 0], [0, 0, 1]) };
      expect(particlesAt(playing, emitter, 2).length).toBeLessThanOrEqual(400);
    }
}

const instances = [1, 2].map((id) => ({ id, position: [id, 2, 3], lod: 0 }));
const door = [1, 2, 3, 0, 2, 2, 8, 4, 5, 6, 0, 3, 4, '"OFFICE"', 4, 2, 0, 24];
const grey = [90, 90, 90];
const puff = {
  texture: 'a',
  infos: {
    EMRATE: { RATE: 5 },
    SIZE: {
      SIZEX: [
        [0, 1],
        [1, 2],
      ],
    },
  },
};
const views = [0, 1, 2, 3].map((x) => ({ position: [x, 0, 1], rotation: [0, 0, 0, 1], fov: 40 + x }));
const texture = { name: 'a', width: 4, height: 4, data: Buffer.alloc(64, 7) };
const gxt = readGxt(buildGxt('SAN_ANDREAS', { MAIN: { A: 'One' } }));
const asText = (read) => (bytes) => read(decodeText(bytes));
const lines = { file: 'a', scene: 'a', language: 'american', languages: ['american'] };

test.each([
  ['rigid DFF', useDff, cubeDff({ texture: 'a' })],
  ['skinned DFF', useDff, skinnedDff()],
  [
    'TXD',
    useTxd,
    writeTxd([
      texture,
      { ...texture, compression: 'DXT5' },
      { ...texture, raster: 0x4500, palette: Buffer.alloc(128) },
    ]),
  ],
  ['.wad', useWad, inflatedWad([{ ...cameraClip('camera_0', views, [2], 9), stride: 2 }])],
  ['.cam', readCamDurationMs, cam(3)],
  ['.anim', readAnim, anim([{ name: 'vic', durationMs: 1000 }])],
  [
    'Stories .cut',
    (bytes) => readStoriesCut(bytes, 'VICE_CITY_STORIES'),
    withHeader('tuc', Buffer.from('model\n1, vic, vic\nend\ntext\n10 20 KEY\nend\n')),
  ],
  ['IDE', readIde, 'peds\n1, csa, csa\nend\ntxdp\ncsa, all\nend\ntobj\n2, b, c, 1, 50, 4, 20, 6\nend\n'],
  ['text IPL', useIpl('linked'), String(writeSections({ inst: instances.map(instanceRow), enex: [door] }))],
  [
    'IPL of Vice City',
    useIpl('scaled with area'),
    'inst\n1, a, 0, 1, 2, 3, 1, 1, 1, 0, 0, 0, 1\n2, b, 1, 2, 3, 1, 1, 1, 0, 0, 0, 1\nend\n',
  ],
  ['binary IPL', useIpl('linked'), writeBinaryIpl(instances)],
  ['load list', readLoadList, 'IDE DATA\\A.IDE\nIPL DATA\\A.IPL\n'],
  [
    'timecyc.dat',
    (bytes) => readTimecyc(bytes, SAN_ANDREAS_MAP.timecyc),
    String(writeTimecyc(Array(2).fill({ ambient: grey, actors: grey, top: grey, bottom: grey }))),
  ],
  ['effects.fxp', useEffects, String(writeEffects([{ name: 'puff', emitters: [puff] }]))],
  ['clothes.dat', readCutsceneClothes, 'rule\nCUTS head cs_head\nend\n'],
  ['zone file', readZones, 'zone\nDOCK, 0, -1.5, -2, -3, 4, 5, 6, 1, DOCK\nend\n'],
  ['.fxt', (bytes) => gxtOfFxt(readFxt(bytes)), '# words\nHI ~z~Hello\nBYE Good bye\n'],
  [
    'sheet',
    asText((text) => readSheet(text, lines)),
    'scene,key,start_ms,duration_ms,american,stamp\na,HI,0,900,"Hello, you",s:0-900-abc123\na,BYE,0:25.4,1.5 s,Bye,\n',
  ],
  [
    'SRT',
    asText((text) => readSubtitles(text, 'srt', lines)),
    '1\n00:00:01,000 --> 00:00:02,500\n[HI] Hello\n\n2\n00:00:03,000 --> 00:00:04,000\nNew\n',
  ],
  [
    'WebVTT',
    asText((text) => readSubtitles(text, 'vtt', lines)),
    'WEBVTT\n\nid\n00:01.000 --> 00:02.500\n<v A>[HI] Me &amp; you</v>\n',
  ],
  [
    'ASS',
    asText((text) => readSubtitles(text, 'ass', lines)),
    '[Events]\nDialogue: 0,0:00:01.00,0:00:02.50,A,,0,0,0,,[HI] Me{a}\\Nyou\n',
  ],
  [
    'sheet of notes',
    asText((content) => rowsOfSheet({ file: 'a', content }, noteSheet)),
    'collection;model;character\nsa;csa;"Mara"\n',
  ],
  [
    'font map',
    asText((map) => decodeString(withFontMap(gxt, map), 'american', [0x41, 0xc0, 0xc2])),
    '# letters\nC0=А\nC1=Б\n0412=00C2 ; as a compiler has it\n0x41 = А\n',
  ],
  ['manifest', readManifest, '{ "format": 1, "name": "a", "game": "sa", "limits": { "subtitles": 99 } }'],
])('a damaged %s is read or refused, and nothing else', (name, use, sound) =>
  fuzz(name, variantsOf(sound), use),
);
