import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { cutscenes, startServer } from '../support/cli.js';
import { unpackImg } from '../support/img-reader.js';
import { sanAndreasGame } from '../support/made-up-games.js';
import { RUN_ALL } from '../support/needs.js';
import { peakOf, REPORT_PEAK } from '../support/peak-memory.js';
import { stockSizeGame } from '../support/stock-archive.js';
import { tempDb, tempFolder } from '../support/temp.js';

const MEMORY_LIMIT = 400_000_000;
const AS_TERMINAL = ['--import', 'data:text/javascript,process.stderr.isTTY=true'];

test('the progress bar shows only on a terminal', async () => {
  const args = ['import', tempFolder(sanAndreasGame())];
  expect((await cutscenes(args, { db: tempDb(), nodeArgs: AS_TERMINAL })).stderr).toMatch(
    /Importing .* \d+%/,
  );
  expect((await cutscenes(args, { db: tempDb() })).stderr).not.toContain('Importing');
});

// It writes some 800 MB, so it waits for CI.
(RUN_ALL ? test : test.skip)(
  'a stock-size game imports, exports and downloads in under 400 MB, and one edit changes one entry',
  async () => {
    const game = stockSizeGame();
    expect(Math.round(game['anim/cuts.img'].length / 5e6) * 5).toBe(270);
    const [db, out] = [tempDb(), tempFolder()];
    const imported = await cutscenes(['import', tempFolder(game)], {
      db,
      nodeArgs: [...REPORT_PEAK, ...AS_TERMINAL],
    });
    expect(imported.stdout).toMatch(/^Imported 148 scenes, 148 animation files/);
    expect([imported.status, peakOf(imported) < MEMORY_LIMIT]).toEqual([0, true]);
    expect(imported.stderr).toMatch(/Importing .* [1-9]\d?%/);

    const edit =
      'mutation { sceneEdit(id: "sa/prolog1", edits: [{ subtitleUpdate: { index: 0, durationMs: 750 } }]) { diff } }';
    await cutscenes(['query', edit], { db });
    const exported = await cutscenes(['export', 'sa', '--as', 'img', '--out', out], {
      db,
      nodeArgs: REPORT_PEAK,
    });
    expect(peakOf(exported)).toBeLessThan(MEMORY_LIMIT);
    const rebuilt = readFileSync(join(out, 'cuts.img'));
    const [before, after] = [unpackImg(game['anim/cuts.img']), unpackImg(rebuilt)];
    expect(after.map(({ name }) => name)).toEqual(before.map(({ name }) => name));
    expect(
      after.filter(({ bytes }, index) => !bytes.equals(before[index].bytes)).map(({ name }) => name),
    ).toEqual(['prolog1.cut']);

    const server = await startServer({ db, nodeArgs: REPORT_PEAK });
    const downloaded = createHash('sha1');
    try {
      for await (const chunk of (await fetch(`${server.url}/downloads/sa/img`)).body)
        downloaded.update(chunk);
    } finally {
      await server.stop();
    }
    expect(downloaded.digest('hex')).toBe(createHash('sha1').update(rebuilt).digest('hex'));
    // Windows ends a process without its exit handlers.
    if (process.platform !== 'win32') expect(peakOf(await server.finished)).toBeLessThan(MEMORY_LIMIT);
  },
  300_000,
);
