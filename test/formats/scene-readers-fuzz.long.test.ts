// Scenes, scripts, lists and .x files. The other fuzz tests of these go on to edit what was read, which takes longer.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { readClipList } from '../../src/formats/clip-list/read.js';
import { detectFormat, opensAsCut } from '../../src/formats/detect.js';
import { cameraIn } from '../../src/formats/gltf/camera.js';
import { readGltf } from '../../src/formats/gltf/read.js';
import { drawnGlyphs } from '../../src/formats/gxt/font-picture.js';
import { webImageOf } from '../../src/formats/image/web-image.js';
import { readTxd } from '../../src/formats/renderware/txd.js';
import { readSceneList } from '../../src/formats/scene-list/read.js';
import { readMainScript, readScriptArchive, readStreamedScript } from '../../src/formats/scm/read.js';
import { readXWithGeometry } from '../../src/formats/x/read.js';
import { zlib } from '../../src/kinds/codecs.js';
import { gxtFile } from '../../src/kinds/gxt.js';
import { wadFile } from '../../src/kinds/wad.js';
import { withScript } from '../../src/scenes/scene.js';
import { patchScript } from '../../src/scenes/script-lines/write.js';
import { scriptOfWaits } from '../../src/scenes/script.js';
import { subtitlesOf } from '../../src/scenes/subtitles.js';
import { fuzz, variantsOf } from '../support/fuzz.js';
import { buildGxt } from '../support/gxt-builder.js';
import { buildImgV2 } from '../support/img-builder.js';
import { cameraDat, classicCut } from '../support/made-up-games.js';
import { fontTxd, stillWad } from '../support/model-builder.js';
import { diagnosticsOf, sceneOf } from '../support/open-scene.js';
import { assembler, buildScript, storyScript } from '../support/script-builder.js';
import { anyModel } from '../support/x-arbitraries.js';
import { writeX } from '../support/x-model.js';
import { flagX } from '../support/x-skinned.js';

const fileAt = (path) => readFileSync(new URL(path, import.meta.url));
const demoText = (path) => fileAt(`../../seed/demo/${path}`).toString('latin1').split('\0')[0];
const fixturesIn = (folder, pattern) =>
  readdirSync(new URL(`../fixtures/${folder}`, import.meta.url))
    .filter((name) => pattern.test(name))
    .map((name) => fileAt(`../fixtures/${folder}/${name}`));

const useScene = (game, role) => (bytes) => {
  detectFormat(bytes);
  opensAsCut(bytes);
  diagnosticsOf(sceneOf(game, { [role]: bytes }));
};

function speakingScript(game) {
  const { load, table, wait, calledWait, waitLoop, print, clear, fade, ...cast } = assembler(game);
  const set = [cast.offset(1, 2, 3), cast.model(185, 'cscase'), cast.object(185, 8), cast.play(8, 'case')];
  const face = [cast.character(1, 'eight'), cast.head(8, 185, 12), cast.face(12, 'talk')];
  const lines = [wait(100), print('ONE'), wait(4000), print('TWO'), calledWait(8000), clear(), fade()];
  const start = [waitLoop(), ...(game === 'GTA3' ? [] : [table('LAW')]), load('intro1a')];
  return buildScript(game, { missions: [[...start, ...set, ...face, ...lines]] });
}

const LINES = '# changes\ntime 1 100 900\ntime 3 8000 7000\nduration 1 10000 500\nkey 2 TWO THREE\n';

/** A script that is patched keeps its length, and can be read again. */
function useScript(bytes, lines = LINES) {
  const script = readMainScript(bytes);
  const scene = sceneOf('GTA3', { dat: cameraDat(), lines });
  const shown = withScript(scene, scriptOfWaits(script.waits?.get(scene.name) ?? []));
  subtitlesOf(shown);
  diagnosticsOf(shown);
  const patched = patchScript(bytes, script, [scene]);
  expect(patched).toHaveLength(bytes.length);
  expect(() => readMainScript(patched)).not.toThrow();
}

const { load, area, clock, weather, table, passed, name } = assembler('SAN_ANDREAS');
const mission = [name('ONE'), table('INTRO'), area(3), clock(9, 30), weather(2), load('one'), passed('WON')];
const ofGta3 = speakingScript('GTA3');
const models = fc.sample(anyModel, { seed: 1, numRuns: 8 });
const RARE_X = `xof 0303txt 0032
template Note { <3D82AB46-62DA-11CF-AB39-0020AF71E433> STRING text; [...] } // unknown
Note { "a"; }
Frame Hip { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;
  DeclData { 2; 2;0;3;0;, 1;0;5;0;; 15; 0,0,1065353216,0,0, 0,0,1065353216,0,0, 0,0,1065353216,0,0; } } }
CompressedAnimationSet Packed { 1; 30.0; 0; 1; 0; }
Animation { Frame Arm { } AnimationKey { 2; 1; 0;3;1.0,0.0,0.0;;; } }
`;
const useGltf = async (bytes) => cameraIn(await readGltf(bytes));
const reading = { assetName: 'american', game: null, fonts: { american: 'windows-1251' } };
const words = { MAIN: { A: '~z~\xcf\xf0\xe8\xe2\xe5\xf2, \xe4\xf0\xf3\xe3. '.repeat(30), B: 'Hello' } };
const useX = (bytes) => readXWithGeometry(bytes, zlib);

test.each(
  [
    ['.cut', useScene('SAN_ANDREAS', 'cut'), [demoText('demo-sa/dock1a.cut')], 0.5],
    ['.cut of GTA IV', useScene('GTA4', 'cut'), [demoText('demo-iv/ferry_1.cut')], 0.2],
    [
      '.cut in UTF-16',
      useScene('SAN_ANDREAS', 'cut'),
      [Buffer.from(`\ufeff${classicCut()}`, 'utf16le')],
      0.2,
    ],
    [
      'GXT under a font map',
      (bytes) => gxtFile.check(gxtFile.read(bytes, reading), reading),
      [buildGxt('SAN_ANDREAS', words)],
      0.2,
    ],
    ['camera', useScene('SAN_ANDREAS', 'dat'), [String(cameraDat())]],
    ['camera of Vice City', useScene('VICE_CITY', 'dat'), [String(cameraDat())]],
    ['script of III', useScript, [ofGta3]],
    ['script of Vice City', useScript, [speakingScript('VICE_CITY')]],
    ['.lines', (lines) => useScript(ofGta3, lines), [LINES]],
    ['script of San Andreas', readMainScript, [storyScript('SAN_ANDREAS', [['TITLE', ...mission]])]],
    ['CLEO script', (bytes) => readStreamedScript(bytes, 'a.cs'), [Buffer.concat(mission)]],
    [
      'script.img',
      readScriptArchive,
      [buildImgV2([{ name: 'a.scm', bytes: Buffer.concat(mission) }])],
      1,
      40,
    ],
    ['packed .wad', (bytes) => wadFile.condense(bytes, ''), [stillWad(['a'], 4)], 0.2, 12],
    [
      'cutscene list',
      readSceneList,
      ['Title\n\nname\tdescription\na1\tone, two\nb2\n', 'name;mission\na1;"x;\ny"\nb2;z\n'],
    ],
    [
      'clip list',
      readClipList,
      [
        'stand 1-63\nwalk 65 106\n',
        'to;"name";from\r\n63;"stand";1\r\n',
        '[{"name":"stand","from":1,"to":63},["walk",65,106]]',
        '{"clips":{"stand":[1,63],"walk":"65-106"}}',
        'mobs:register_mob("a:b", { --[[ c ]] animation = { stand_start = 0, stand_end = 4, ["walk"] = {x = 5, y = 9} } })',
        '<animation><animationsubset><name>a</name><startframe>2</startframe><endframe>5</endframe></animationsubset></animation>',
      ],
    ],
    ['text .x', useX, [String(flagX()), RARE_X]],
    [
      'binary .x',
      useX,
      models.map((model, at) => writeX(model, { encoding: ['bzip', 'tzip'][at] ?? 'bin' })),
      0.5,
    ],
    ['picture', webImageOf, fixturesIn('images', /./), 0.3, 128],
    [
      'fonts.txd',
      (bytes) => drawnGlyphs(readTxd(bytes), 'SAN_ANDREAS', new Set([0xc0])),
      [fontTxd([0x41])],
      0.1,
      140,
    ],
    ['.glb', useGltf, fixturesIn('blender', /\.glb$/), 0.2],
    ['.gltf', useGltf, [String(fileAt('../fixtures/cases/camera-low-rate/camera.gltf'))], 0.2],
  ].map(([name, use, sounds, share, reach]) => ({ name, use, sounds, share, reach })),
)('a damaged $name is read or refused, and nothing else', ({ name, use, sounds, share, reach }) =>
  fuzz(name, fc.oneof(...sounds.map((sound) => variantsOf(sound, reach))), use, share),
);
