import { expect, test } from '@jest/globals';
import { build } from '../../src/index.js';
import { corpusFile, describeCorpus } from '../support/corpus.js';
import { sanAndreasHash } from '../support/gxt-builder.js';
import { unpackGxt } from '../support/gxt-reader.js';
import { buildImgV2 } from '../support/img-builder.js';
import { unpackImg } from '../support/img-reader.js';
import { entriesOf, withPaths } from '../support/made-up-games.js';
import { assembler } from '../support/script-builder.js';
import { tempFolder } from '../support/temp.js';
import { filesBelow, shippedIn, workbench } from '../support/workbench.js';

describeCorpus('a pack of real files', () => {
  test('is imported, changed, kept as source and built, and every file of it is in the release', async () => {
    const names = ['intro1a.cut', 'intro1a.dat', 'intro1b.cut', 'prolog1.cut', 'prolog1.dat'];
    const scenes = Object.fromEntries(names.map((name) => [name, corpusFile(`sa/${name}`)]));
    const game = tempFolder({
      'gta_sa.exe': 'MZ',
      'anim/cuts.img': buildImgV2(entriesOf(scenes)),
      'text/american.gxt': corpusFile('gxt/sa/american.gxt'),
    });
    const recast = scenes['intro1b.cut'].toString('latin1').replace('csplay', 'cscesar');
    const own = {
      'anim/cuts.img': buildImgV2(entriesOf({ ...scenes, 'intro1b.cut': recast })),
      'text/american.gxt': corpusFile('translations/sa/portuguese.gxt'),
      'cutscene.img/cscesar.dff': corpusFile('models/actors/cscesar.dff'),
      'gta3.img/kendl.dff': corpusFile('models/actors/kendl.dff'),
      'gta3.img/kendl.txd': corpusFile('models/actors/kendl.txd'),
      'cleo/start.cs': assembler('SAN_ANDREAS').load('intro1b'),
    };
    const pack = {
      ...withPaths(own, (path) => `modloader/Dub/${path}`),
      'Leia-me.txt': Buffer.from('Olá!\r\n'),
    };

    const bench = await workbench();
    await bench.catalog.import(game);
    expect((await bench.add(pack)).collections).toEqual(['dub']);
    const { key } = (await bench.scene('sa/intro1a', 'subtitles { key }')).subtitles[0];
    await bench.edit('dub/intro1a');
    await bench.mutate(`textSet(input: { collection: "dub", key: "${key}", text: "Bom dia." })`);
    const out = tempFolder();
    await build(tempFolder(await bench.exported('dub', 'source', 'Dub')), game, { out });

    const release = filesBelow(out);
    const [cuts, text] = ['anim/cuts.img', 'text/american.gxt'].map((path) => `modloader/Dub/${path}`);
    expect(shippedIn(release)).toEqual(Object.keys(pack).sort());
    expect(release).toMatchObject({ ...pack, [cuts]: release[cuts], [text]: release[text] });
    const [was, is] = [pack, release].map((files) => unpackImg(files[cuts]));
    expect(is.filter(({ bytes }, index) => !bytes.equals(was[index].bytes)).map(({ name }) => name)).toEqual([
      'intro1a.cut',
    ]);

    const tables = unpackGxt(release[text]);
    const differing = [...unpackGxt(pack[text])].flatMap(([table, strings]) =>
      [...strings].flatMap(([hash, words]) =>
        tables.get(table).get(hash) === words ? [] : [[hash, tables.get(table).get(hash)]],
      ),
    );
    expect(differing).toEqual([[sanAndreasHash(key), '~z~Bom dia.']]);
  });
});
