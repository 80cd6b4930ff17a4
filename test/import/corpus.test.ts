import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from '@jest/globals';
import { corpusFile, corpusPath, describeCorpus } from '../support/corpus.js';
import { buildAnm } from '../support/ifp-builder.js';
import { buildImgV1 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import { cameraDat, ifpOf } from '../support/made-up-games.js';
import { workbench } from '../support/workbench.js';

const errorsOf = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === 'ERROR').map(({ file, code }) => [basename(file), code]);
const differing = (files, folder) =>
  Object.keys(files).filter((name) => !files[name].equals(corpusFile(`${folder}/${name}`)));

describeCorpus('real files', () => {
  test('every IFP, archive and GXT imports, or is refused by its right name', async () => {
    const { catalog } = await workbench();
    const report = await catalog.import(['ifp', 'img', 'gxt'].map((folder) => corpusPath(folder)));
    expect(errorsOf(report)).toEqual([
      ['encrypted-v3.img', 'ARCHIVE_ENCRYPTED'],
      ['gta3-cuts.dir', 'ARCHIVE_INCOMPLETE'],
    ]);
    expect(report).toMatchObject({
      scenes: [],
      archives: 2,
      textFiles: [
        'gta3/american.gxt',
        'iv/american.gxt',
        'iv/americanff.gxt',
        'sa/american.gxt',
        'tbogt/japanese.gxt',
      ],
    });
    expect(report.animationFiles).toHaveLength(readdirSync(corpusPath('ifp')).length + 2);
  });

  test('cuts.img gives two animation files and no scene, and is the archive that its folder exports', async () => {
    const { catalog, exported } = await workbench();
    const { scenes, animationFiles } = await catalog.import([corpusPath('img')]);
    expect([scenes.length, animationFiles.length]).toEqual([0, 2]);
    const entriesIn = (archive) =>
      unpackImg(archive).map(({ name, bytes }) => [name, bytes.toString('base64')]);
    expect(entriesIn((await exported('sa', 'img'))['cuts.img'])).toEqual(
      entriesIn(corpusFile('img/cuts.img')),
    );
  });

  test.each([[['sa', 'gxt/sa']], [['gxt/sa', 'sa']]])(
    'every San Andreas subtitle has its English text after %j',
    async (order) => {
      const { catalog, query } = await workbench();
      for (const folder of order) await catalog.import([corpusPath(folder)]);
      const { scenes } = await query(
        '{ scenes(filter: { hasFiles: true }) { nodes { name subtitles { text } } } }',
      );
      expect(scenes.nodes).toHaveLength(3);
      for (const { name, subtitles } of scenes.nodes) {
        const rows = String(corpusFile(`sa/${name}.cut`)).match(/^\d+,\d+,/gm);
        expect(subtitles).toEqual(rows.map(() => ({ text: expect.stringMatching(/^[^~]*[a-z][^~]*$/i) })));
      }
    },
  );

  test('the Japanese text of e2_int is found, and said to be of an unknown font', async () => {
    const { catalog, scene } = await workbench();
    await catalog.import([corpusPath('iv/e2_int.cut'), corpusPath('gxt/tbogt')], { game: 'tbogt' });
    const { subtitles } = await scene('tbogt/e2_int', 'subtitles { textStatus(language: "japanese") }');
    const statuses = subtitles.map(({ textStatus }) => textStatus);
    expect([statuses.includes('UNKNOWN_FONT'), statuses.includes('MISSING')]).toEqual([true, false]);
  });

  test("under the names of GTA III's directory, all 124 face animations find their 80 scenes", async () => {
    const dir = corpusFile('img/gta3-cuts.dir');
    const contents = { dat: () => cameraDat(), ifp: ifpOf, anm: () => buildAnm({ seconds: 1, keyCount: 2 }) };
    const entries = Array.from({ length: dir.length / 32 }, (_, index) => {
      const [name] = dir.toString('latin1', 32 * index + 8, 32 * index + 32).split('\0');
      return { name, bytes: contents[name.slice(-3)](name.slice(0, -4)) };
    });
    const archive = buildImgV1(entries);
    const { add, query } = await workbench();
    expect(errorsOf(await add({ 'cuts.img': archive.img, 'cuts.dir': archive.dir }))).toEqual([]);

    const { scenes } = await query(
      '{ scenes(filter: { collection: "gta3" }, first: 100) { nodes { name ... on ClassicScene { faceAnimations { name } } } } }',
    );
    const actors = scenes.nodes.flatMap(({ name, faceAnimations }) =>
      faceAnimations.map((face) => face.name.toLowerCase().replace(`${name}_`, '')),
    );
    expect(scenes.nodes).toHaveLength(80);
    expect(actors).toEqual(Array(124).fill(expect.stringMatching(/^[a-z\d]+\.anm$/)));
  });

  test('every .x file has the figures that another parser counted, and exports byte for byte', async () => {
    const { files } = JSON.parse(String(corpusFile('x/expected.json')));
    const { catalog, query, exported } = await workbench();
    expect((await catalog.import([corpusPath('x')])).diagnostics).toEqual([]);
    const KINDS = ['ROTATION', 'SCALE', 'POSITION', 'MATRIX', 'MATRIX'];

    for (const [name, { raw }] of Object.entries(files)) {
      const { animationFile } = await query(`{ animationFile(id: "x/${name}") { frames { index } sets {
        name trackCount keyCount keyTimeCount firstTick lastTick ticksPerSecond tracks { kinds } } } }`);
      const sets = animationFile.sets.map(({ tracks, ...set }) => ({
        ...set,
        kinds: new Set(tracks.flatMap(({ kinds }) => kinds)),
        blocks: tracks.flatMap(({ kinds }) => kinds).length,
      }));
      expect({ name, frames: animationFile.frames.length, sets }).toEqual({
        name,
        frames: raw.frames,
        sets: raw.sets.map((set) => ({
          name: set.name || null,
          trackCount: set.animations,
          keyCount: set.keys,
          keyTimeCount: set.distinctTimes,
          firstTick: set.firstTick,
          lastTick: set.lastTick,
          ticksPerSecond: raw.animTicksPerSecond.at(-1) ?? null,
          kinds: new Set(set.keyTypes.map((type) => KINDS[type])),
          blocks: set.keyBlocks,
        })),
      });
    }
    const written = await exported('x');
    expect([Object.keys(written), differing(written, 'x')]).toEqual([Object.keys(files).sort(), []]);
  });
});
