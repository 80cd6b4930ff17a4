import { posix } from 'node:path';
import { expect, test } from '@jest/globals';
import { crawl } from '../site/crawl.js';
import { demoCatalog } from '../support/catalog-file.js';
import { startServer } from '../support/cli.js';
import { PAGES } from '../support/doc-examples.js';

test('the live site serves every page of the manual, with its pictures and links, and no other file', async () => {
  const server = await startServer({ db: await demoCatalog() });
  try {
    const { broken, reached } = await crawl(new URL('/manual/index.html', server.url), async (url) => {
      const response = await fetch(url);
      return response.ok ? response.text() : null;
    });
    expect(broken.filter((link) => link.includes('/manual/'))).toEqual([]);
    const names = PAGES.map((page) =>
      posix.basename(page).replace('README', 'index').replace('.md', '.html'),
    );
    expect([...new Set(names)]).toEqual(names);
    expect([...reached.keys()]).toEqual(expect.arrayContaining([...names, 'editor.png']));
    for (const name of ['~2e~2e~2fREADME', 'none'])
      expect((await fetch(`${server.url}/manual/${name}.html`)).status).toBe(404);
  } finally {
    await server.stop();
  }
});
