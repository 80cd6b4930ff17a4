import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { cutscenes } from '../support/cli.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { tempDb, tempFolder } from '../support/temp.js';
import { crawl } from './crawl.js';

describeCorpus('the site of real files', () => {
  let site: Awaited<ReturnType<typeof crawl>>;
  beforeAll(async () => {
    const [db, out] = [tempDb(), tempFolder()];
    await cutscenes(['import', ...['sa', 'iv/*.cut', 'gxt/sa', 'ifp', 'x'].map((path) => corpusPath(path))], {
      db,
    });
    await cutscenes(['site', '--out', out, '--with-files', '--collection', 'sa,iv,x'], { db });
    site = await crawl(pathToFileURL(join(out, 'index.html')), (url) =>
      readFile(url, 'utf8').catch(() => null),
    );
  });

  test('has no broken link, and no number that failed to compute', () => {
    expect(site.broken).toEqual([]);
    const pages = [...site.reached].filter(([path]) => path.endsWith('.html'));
    expect(pages.map(([path]) => path)).toEqual(
      expect.arrayContaining(['scenes/iv/e2_int.html', 'models/csplay.html']),
    );
    expect(pages.filter(([, html]) => /NaN|Infinity|undefined/.test(html)).map(([path]) => path)).toEqual([]);
  });

  test("marks the starts of the clips that a model's makers publish", () => {
    // Minetest Game starts its later clips at frames 81, 162, 168, 189 and 200. Key positions count from 1.
    expect(site.reached.get('animations/x/character.x.html')).toContain('keys 82, 163, 169, 190, 201.');
  });
});
