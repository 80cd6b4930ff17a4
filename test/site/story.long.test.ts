import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from '@jest/globals';
import { tempFolder } from '../support/temp.js';
import { filesBelow, workbench } from '../support/workbench.js';
import { fillWithStory } from './story-catalog.js';

async function story() {
  const bench = await workbench();
  await fillWithStory(bench);
  async function written(...args): Promise<Record<string, string>> {
    const out = tempFolder();
    expect(await bench.run(...args, '--out', out)).toMatchObject({ status: 0 });
    return Object.fromEntries(
      Object.entries(filesBelow(out))
        .filter(([path]) => path !== '.cutscenes-wiki')
        .map(([path, bytes]) => [path, bytes.toString()]),
    );
  }
  const json = async (...args) => JSON.parse((await bench.run(...args, '--json')).stdout);
  return { ...bench, written, json };
}

const deadLinks = (site) =>
  Object.entries<string>(site).flatMap(([path, html]) =>
    path.endsWith('.html')
      ? [...html.matchAll(/href="([^"#:?]+)(#[^"]*)?"/g)].flatMap(([, href]) =>
          site[posix.join(posix.dirname(path), href)] === undefined ? [`${path}: ${href}`] : [],
        )
      : [],
  );

test('a mission and a character are printed as wiki text, in the language chosen', async () => {
  const { run } = await story();
  const mission = (await run('wiki', 'mission:sa/high tide', '--format', 'markdown', '--language', 'french'))
    .stdout;
  expect(mission).toMatch(/^## Grande eau\n/);
  expect(mission).toContain('| quay1 | Les quais | 0:10 |');
  expect(mission).toContain(
    '| quay2 | 0:00.0 | Mara Quill | Larguez tout. |\n| quay1 | 0:00.0 | Mara Quill | Salut. |\n| quay1 | ',
  );
  const character = (await run('wiki', 'character:sa/Mara Quill', '--format', 'markdown')).stdout;
  expect(character).toContain('The harbour pilot.');
  expect(character).toContain('**Models:** csmara, csmara2');
  expect(character).toContain('| quay2 | 0:00.0 | Cast off. |\n| quay1 | 0:00.0 | Ahoy there. |\n');
  expect(await run('wiki', 'character:sa/Nobody')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no character "Nobody"'),
  });
});

test('every page is written with links that lead somewhere, the same each time, and with the credit where it is due', async () => {
  const { written, mutate } = await story();
  const pages = await written('wiki', 'sa', '--all', '--format', 'markdown');
  const links = Object.values(pages).flatMap((text) =>
    [...text.matchAll(/(?<!\\)\]\(([^)]+)\)/g)].map(([, target]) => decodeURIComponent(target)),
  );
  expect([...new Set(links)].sort()).toEqual(Object.keys(pages).sort());
  expect(links).toEqual(
    expect.arrayContaining([
      'High Tide (sa mission).md',
      'Mara Quill (sa character).md',
      'Csplay (sa model).md',
    ]),
  );
  const credited = (name) => pages[`${name}.md`].includes('gtamodding.ru');
  expect(
    ['Cutscenes (sa)', 'Epilog (sa cutscene)', 'End Of The Line (sa mission)', 'Quay1 (sa cutscene)'].map(
      credited,
    ),
  ).toEqual([true, true, true, false]);

  const dump = () => written('wiki', 'sa', '--all', '--format', 'xml');
  const first = await dump();
  expect(first['sa.xml'].match(/<page>/g)).toHaveLength(Object.keys(pages).length);
  expect(await dump()).toEqual(first);
  await mutate('speakerSet(collection: "sa", key: "HI", speaker: null)');
  expect(await dump()).not.toEqual(first);
});

test('the fandom style has bare titles, an infobox, speeches and categories, and tells of no mod', async () => {
  const { written, mutate } = await story();
  await mutate('modelDescribe(collection: "sa", model: "csmara2", character: "High Tide")');
  const pages = await written('wiki', 'sa', '--all', '--style', 'fandom', '--language', 'american');
  expect(pages['High Tide (mission).wiki']).toMatch(
    /^\{\{Cutscene infobox\n\| title = High Tide\n\| game = San Andreas\n/,
  );
  expect(pages['High Tide (mission).wiki']).toContain(
    "=== [[High Tide (cutscene 2)]] ===\n\n'''[[Mara Quill]]:''' Ahoy there.\n\n",
  );
  expect(pages['High Tide.wiki']).toContain('[[Category:San Andreas characters]]');
  expect(pages['Carl Johnson.wiki']).toMatch(/not checked.*the cast of 148 cutscenes is not known/s);
  expect(pages['Csplay.wiki']).toBe('#REDIRECT [[Carl Johnson]]\n');
  const targets = Object.values(pages).flatMap((text) => text.match(/(?<=\[\[)[^|\]]+/g) ?? []);
  expect(targets.filter((title) => !pages[`${title.replace(':', '/')}.wiki`])).toEqual([]);
  const parameters = new Set(
    Object.values(pages).flatMap((text) => text.match(/(?<=^\| )[a-z]+(?= = )/gm) ?? []),
  );
  expect(
    [...parameters].filter((name) => !pages['Template/Cutscene infobox.wiki'].includes(`{{{${name}|`)),
  ).toEqual([]);

  const dump = () => written('wiki', 'sa', '--all', '--style', 'fandom', '--format', 'xml');
  const before = await dump();
  await mutate('speakerSet(collection: "unreleased", key: "HI", speaker: "Secret Agent")');
  expect(await dump()).toEqual(before);
  expect(before['sa.xml'].split('<title>Template:')[0]).not.toContain('{{');
  expect(before['sa.xml']).not.toMatch(/unreleased|secret/i);
});

test('a wiki is written again over its own pages and drops its stale ones, but leaves what was edited or is another’s', async () => {
  const { run, mutate } = await story();
  const out = tempFolder({ 'mine.wiki': 'Mine' });
  const write = (collection, ...flags) => run('wiki', collection, '--all', '--out', out, ...flags);
  const pageOf = (name) => join(out, `${name} (sa character).wiki`);
  await mutate('speakerSet(collection: "sa", key: "HI", speaker: "Typo")');
  await write('sa');
  expect(await write('unreleased')).toMatchObject({ status: 0 });
  await mutate('speakerSet(collection: "sa", key: "HI", speaker: "Right")');
  expect(await write('sa')).toMatchObject({ status: 0 });
  const pages = [
    pageOf('Typo'),
    pageOf('Right'),
    join(out, 'Cutscenes (unreleased).wiki'),
    join(out, 'mine.wiki'),
  ];
  expect(pages.map(existsSync)).toEqual([false, true, true, true]);

  writeFileSync(pageOf('Right'), 'Edited');
  expect(await write('sa')).toMatchObject({ status: 1, stderr: expect.stringMatching(/Right.*--force/) });
  await mutate('speakerSet(collection: "sa", key: "HI", speaker: null)');
  expect([(await write('sa')).status, readFileSync(pageOf('Right'), 'utf8')]).toEqual([0, 'Edited']);

  const dump = async (...flags) => (await write('sa', '--format', 'xml', ...flags)).status;
  expect([
    await dump(),
    await dump(),
    await dump('--style', 'fandom'),
    existsSync(pageOf('Mara Quill')),
  ]).toEqual([0, 0, 1, true]);
});

test('a site of chosen collections holds nothing of the others, and no dead link', async () => {
  const { written } = await story();
  const game = await written('site', '--collection', 'sa');
  expect(
    Object.keys(game).filter((path) => /unreleased|cssecret|secret agent/i.test(path + game[path])),
  ).toEqual([]);
  expect(game['missions/sa/high~20tide.html']).toMatch(
    /id="scene-quay2".*id="scene-quay1".*Mara Quill.*Cast off\..*Ahoy there\./s,
  );
  expect(game['scenes/sa/quay1.html']).toContain('Place: The Docks');
  expect(game['missions.html']).toMatch(/<rect.*<title>The Docks<.*<circle.*<title>quay1: The Docks</s);
  expect(Object.values(game).filter((text) => text.includes("<b>''a''"))).toEqual([
    game['assets/search-index.js'],
  ]);
  const mod = await written('site', '--collection', 'unreleased');
  expect(Object.keys(mod).filter((path) => path.includes('/sa/'))).toEqual([]);
  expect(mod['scenes/unreleased/quay1.html']).toContain('Ahoy there.');
  expect([...deadLinks(game), ...deadLinks(mod)]).toEqual([]);
}, 120_000);

test("a game's scene counts once, however many mods hold it", async () => {
  const { query, run, mutate } = await story();
  await mutate('sceneCopy(id: "sa/quay1", collection: "second")');
  const { model } = await query(
    '{ model(name: "csplay") { sceneCount scenes { totalCount } coStars { model { name } sceneCount } } }',
  );
  expect(model).toMatchObject({
    sceneCount: 2,
    scenes: { totalCount: 4 },
    coStars: [{ model: { name: 'csmara' }, sceneCount: 1 }, { sceneCount: 1 }],
  });
  expect((await run('wiki', 'model:csplay')).stdout).toContain('Appears in 2 cutscenes.');
});

test('uses and search keep to the collections and the language named', async () => {
  const { json, run } = await story();
  const ids = async (...args) => (await json(...args)).map(({ id }) => id);
  expect(await ids('uses', 'csplay', '--collection', 'unreleased')).toEqual(['unreleased/quay1']);
  expect(await ids('search', 'ahoy', '--collection', 'SA')).toEqual(['sa/quay1']);
  expect(await ids('search', 'ahoy', '--language', 'french')).toEqual([]);
  expect(await ids('search', 'salut', '--language', 'french', '--collection', 'sa,unreleased')).toEqual([
    'sa/quay1',
    'unreleased/quay1',
  ]);
  expect(await ids('search', 'harbour pilot', '--collection', 'sa')).toEqual(['character:sa/Mara Quill']);
  expect(await ids('search', 'secret agent', '--collection', 'sa')).toEqual([]);
  expect(await json('search', 'grande', '--language', 'french', '--collection', 'unreleased')).toMatchObject([
    { kind: 'mission', title: 'Grande eau' },
  ]);
  for (const args of [
    ['uses', 'csplay', '--collection', 'typo'],
    ['search', 'ahoy', '--language', 'typo'],
    ['site', '--out', tempFolder(), '--collection', 'typo'],
  ])
    expect(await run(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('"typo"') });
});
