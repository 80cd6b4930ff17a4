import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { demoCatalog } from '../support/catalog-file.js';
import { cutscenes } from '../support/cli.js';
import { tempDb } from '../support/temp.js';
import { awkwardCatalog, MARKUP, MARKUP_MODEL } from './awkward-catalog.js';

let db: string;
beforeAll(async () => {
  db = await awkwardCatalog();
});

const wiki = (...args: string[]) => cutscenes(['wiki', ...args], { db });

test("a scene's text has its facts, cast and transcript", async () => {
  const { stdout } = await wiki('SA/PRO@09');
  expect(stdout).toContain(
    '! scope="row" | Length\n| 0:08\n|-\n! scope="row" | Position\n| 1.00, 2.00, 3.00\n',
  );
  expect(stdout).toContain('! Model !! Animations\n|-\n| csguide || act\n');
  expect(stdout).toContain('| 0:01.0 || PRO@01 || Walk with me.\n|-\n| 0:05.0 || PRO@02 || Far away now.\n');
});

test("a model's text lists its scenes in the games, and in no mod", async () => {
  const { stdout } = await wiki('model:CSGUIDE', '--format', 'markdown');
  expect(stdout).toContain('Appears in 2 cutscenes.');
  expect(stdout.match(/^\| \S+\/\S+/gm)).toEqual(['| sa/a\\#b', '| sa/pro\\@09']);
});

test.each(['sa/pro@09', `model:${MARKUP_MODEL}`, 'sa'])(
  'markup stays text in the article of %s',
  async (id) => {
    const markdown = new MarkdownIt({ html: true });
    const html = markdown.render((await wiki(id, '--format', 'markdown')).stdout);
    expect(html).toContain(markdown.utils.escapeHtml(MARKUP));
    expect(html).toContain(markdown.utils.escapeHtml(MARKUP_MODEL));

    const { stdout } = await wiki(id);
    expect(stdout).toContain(
      '&#61;&lt;script&gt;alert(1)&lt;/script&gt; &#124; &#123;&#123;x&#125;&#125; &#93;&#93;',
    );
    expect(stdout).not.toMatch(/<script|\{\{|\]\]/);
  },
);

test('subtitles come in the language asked for, with the key where it has no words', async () => {
  expect((await wiki('sa/pro@09', '--format', 'srt', '--language', 'French')).stdout).toBe(
    '1\n00:00:01,000 --> 00:00:03,000\nViens avec moi.\n\n2\n00:00:05,000 --> 00:00:07,000\n[PRO@02]\n',
  );
});

test("a later part's subtitles are on the scene's clock", async () => {
  // Its first part has sections of 14 and 12 seconds. The second part's first line is at 900 ms, for 3 seconds.
  const own = tempDb();
  await cutscenes(
    ['import', fileURLToPath(new URL('../../seed/demo/demo-iv/ferry_1.cut', import.meta.url))],
    { db: own },
  );
  const { stdout } = await cutscenes(['wiki', 'iv/ferry_1', '--format', 'vtt'], { db: own });
  expect(stdout).toContain('00:00:26.900 --> 00:00:29.900\n[FER1_P2_1]\n');
});

test('a collection of .x files lists its sets', async () => {
  // The robot has 7 bones, and its last key is at tick 19,840 of 4,800 a second.
  const { stdout } = await cutscenes(['wiki', 'demo-x'], { db: await demoCatalog() });
  expect(stdout).toContain('| demo-x/robot.x || AllActions || 7 || 0:04.13\n');
});

test.each([
  [['sa/none'], 1, 'There is no scene "sa/none"'],
  [['model:none'], 1, 'No scene uses "none"'],
  [['csguide'], 1, 'model:csguide'],
  [['sa/pro@09', '--language', 'klingon'], 1, 'It has: american, french.'],
  [['sa', '--format', 'srt'], 2, 'takes a scene'],
  [['sa', '--format', 'html'], 2, 'mediawiki, markdown, srt, vtt'],
])('wiki %j is refused', async (args, status, message) => {
  expect(await wiki(...args)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});
