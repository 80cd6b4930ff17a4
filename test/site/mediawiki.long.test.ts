import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { DEMO_FOLDER } from '../../src/catalog/contents/seed.js';
import { browserOnPath } from '../../src/studio/browser.js';
import { cutscenes } from '../support/cli.js';
import { describeIf } from '../support/needs.js';
import { tempFolder } from '../support/temp.js';
import { workbench } from '../support/workbench.js';
import { fillWithStory, MARKUP } from './story-catalog.js';

// Where Debian's package puts it.
const MEDIAWIKI = process.env.CUTSCENES_MEDIAWIKI ?? '/usr/share/mediawiki';

const RENDER_EVERY_PAGE = `<?php
use MediaWiki\\MediaWikiServices;
require '${MEDIAWIKI}/maintenance/Maintenance.php';
class RenderEveryPage extends Maintenance {
  public function execute() {
    $pages = [];
    foreach ($this->getDB(DB_REPLICA)->selectFieldValues('page', 'page_id') as $id) {
      $page = MediaWikiServices::getInstance()->getWikiPageFactory()->newFromID($id);
      $pages[$page->getTitle()->getPrefixedText()] = $page->getParserOutput()->getRawText();
    }
    echo json_encode($pages);
  }
}
$maintClass = RenderEveryPage::class;
require RUN_MAINTENANCE_IF_MAIN;`;

const visible = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code))
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

function newWiki(bench, collection) {
  const folder = tempFolder({ 'render.php': RENDER_EVERY_PAGE });
  const php = (...args) =>
    execFileSync('php', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });
  const settings = ['--conf', join(folder, 'LocalSettings.php')];
  php(
    join(MEDIAWIKI, 'maintenance/install.php'),
    '--dbtype',
    'sqlite',
    '--dbpath',
    folder,
    '--confpath',
    folder,
    '--pass',
    'only-for-this-test',
    'Test',
    'Admin',
  );
  // No program to make thumbnails is needed.
  appendFileSync(settings[1], `$wgUploadDirectory = '${folder}/images'; $wgUseImageResize = false;`);

  async function importAndRender(flags = [], upload?): Promise<Record<string, string>> {
    const dump = join(folder, 'dump.xml');
    expect(
      await cutscenes(['wiki', collection, '--all', '--format', 'xml', '--out', dump, '--force', ...flags], {
        db: bench.db,
        env: process.env,
      }),
    ).toMatchObject({ status: 0 });
    upload?.();
    php(join(MEDIAWIKI, 'maintenance/importDump.php'), ...settings, '--no-updates', dump);
    const { 'Main Page': _, ...pages } = JSON.parse(php('render.php', ...settings));
    return pages;
  }

  return { folder, php, settings, importAndRender };
}

describeIf(existsSync(MEDIAWIKI))('a real MediaWiki', () => {
  test('imports the dump, links every page, shows markup as text, and takes a later dump over it', async () => {
    const bench = await workbench();
    await fillWithStory(bench);
    const { folder, php, settings, importAndRender } = newWiki(bench, 'sa');

    const pages = await importAndRender();
    const { wikiPages } = await bench.query('{ wikiPages(collection: "sa") { title } }');
    expect(Object.keys(pages).sort()).toEqual(wikiPages.map(({ title }) => title).sort());
    expect(Object.keys(pages).filter((title) => /redlink=1|class="external/.test(pages[title]))).toEqual([]);
    const mission = pages['High Tide (sa mission)'];
    expect(mission).toContain('title="Mara Quill (sa character)">Mara Quill</a>');
    expect(visible(mission)).toContain(MARKUP);
    expect(visible(mission)).toContain("{{Nowhere}} <i>''so''</i> & co");

    await bench.mutate('sceneDescribe(id: "sa/quay1", description: "Written later.")');
    expect((await importAndRender())['High Tide (sa mission)']).toContain('Written later.');

    const all = await importAndRender(['--style', 'fandom']);
    expect(
      Object.keys(all).filter((title) => /redlink=1|class="external|class="error/.test(all[title])),
    ).toEqual([]);
    expect(all['High Tide']).toMatch(/<b><a [^>]*title="Mara Quill">Mara Quill<\/a>:<\/b> Ahoy there\./);
    expect(visible(all['High Tide'])).toContain(`${MARKUP}: {{Nowhere}} <i>''so''</i> & co`);
    const shownRows = all['Mara Quill']
      .split('</table>')[0]
      .split('<tr')
      .filter((row) => !row.includes('display: none'));
    expect(shownRows.slice(1).map((row) => visible(`<${row}`).replace(/\s+/g, ' ').trim())).toEqual([
      'Mara Quill',
      'Game San Andreas',
      'Cutscenes 2',
      'Models csmara, csmara2',
    ]);

    // MediaWiki's own dump has the hashes that it works out itself.
    const hashesIn = (xml) => xml.match(/(?<=<sha1>)\w+/g);
    const theirs = hashesIn(
      php(join(MEDIAWIKI, 'maintenance/dumpBackup.php'), ...settings, '--current', '--quiet'),
    );
    expect(theirs).toEqual(expect.arrayContaining(hashesIn(readFileSync(join(folder, 'dump.xml'), 'utf8'))));
  }, 600_000);
});

describeIf(existsSync(MEDIAWIKI) && browserOnPath(process.env) !== undefined)(
  'a real MediaWiki and a browser',
  () => {
    test('the pictures can be uploaded as they are named, and the pages then show them', async () => {
      const bench = await workbench();
      const names = readdirSync(join(DEMO_FOLDER, 'demo-sa')).filter((name) =>
        /^(dock1b\.|cs|harbour)/.test(name),
      );
      await bench.add(
        Object.fromEntries(names.map((name) => [name, readFileSync(join(DEMO_FOLDER, 'demo-sa', name))])),
      );
      await bench.mutate('sceneCopy(id: "sa/dock1b", collection: "secret", name: "hidden")');
      await bench.mutate('modelDescribe(collection: "sa", model: "csmara", character: "Mara")');
      await bench.mutate('sceneDescribe(id: "sa/dock1b", mission: "Low Tide")');
      const { folder, php, settings, importAndRender } = newWiki(bench, 'sa');
      const pictures = join(folder, 'dump-pictures');
      const pages = await importAndRender(['--style', 'fandom', '--pictures'], () =>
        php(join(MEDIAWIKI, 'maintenance/importImages.php'), ...settings, pictures),
      );
      expect(readdirSync(pictures).filter((name) => !name.includes('model'))).toEqual([
        '.cutscenes-drawn',
        'Sa cutscene dock1b.jpg',
      ]);
      expect(pages['Low Tide']).toMatch(/<img [^>]*Sa_cutscene_dock1b\.jpg/);
      expect(pages.Mara).toMatch(/<img [^>]*Sa_model_csmara\.jpg/);
      expect(Object.keys(pages).filter((title) => /redlink=1|mw:Error/.test(pages[title]))).toEqual([]);
    }, 600_000);
  },
);
