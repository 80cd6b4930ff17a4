import { describe, expect, test } from '@jest/globals';
import { demoCatalog } from '../support/catalog-file.js';
import { startServer } from '../support/cli.js';
import { buildImgV2 } from '../support/img-builder.js';
import { classicScene, entriesOf } from '../support/made-up-games.js';

describe('the routes of the editor', () => {
  const post = (url, files, headers = {}) => {
    const body = new FormData();
    for (const [name, content] of Object.entries(files)) body.append('file', new Blob([content]), name);
    return fetch(`${url}/uploads?into=theirs`, { method: 'POST', body, headers });
  };
  async function served(args, work) {
    const server = await startServer({ db: await demoCatalog(), args });
    await work(server).finally(() => server.stop());
  }
  const links = async (url) =>
    /href="\/edit\//.test(await (await fetch(`${url}/scenes/demo-sa/dock1a.html`)).text());

  test('an archive past the limit of a request streams in, and no path of the server is told or remembered', () =>
    served([], async ({ url }) => {
      const archive = buildImgV2(
        entriesOf({ ...classicScene('heist9'), 'large.bin': Buffer.alloc(66 * 1024 * 1024) }),
      );
      const { data } = await (await post(url, { 'cuts.img': archive, '..%2F..%2Fbad.ifp': 'junk' })).json();
      expect(data.scenes).toEqual(['theirs/heist9']);
      expect(data.diagnostics).toContainEqual(
        expect.objectContaining({ code: 'UNKNOWN_FORMAT', file: 'bad.ifp' }),
      );
      expect(JSON.stringify(data)).not.toContain('cutscenes-upload');
      expect([
        await links(url),
        (await fetch(`${url}/edit/`)).headers.get('content-security-policy'),
      ]).toEqual([true, expect.stringContaining("default-src 'none'")]);
    }));

  test('a dry run keeps the files, which are then imported or dropped without being sent again', () =>
    served([], async ({ url, query }) => {
      const preview = async () => {
        const body = new FormData();
        body.append('file', new Blob([classicScene('heist9')['heist9.cut']]), 'heist9.cut');
        return (
          await (await fetch(`${url}/uploads?into=theirs&dryRun=true`, { method: 'POST', body })).json()
        ).data;
      };
      const send = async (method, { upload }) =>
        (await fetch(`${url}/uploads/${upload}?into=theirs&game=demo-sa`, { method })).status;
      const mod = async () => (await query('{ collection(name: "theirs") { base } }')).collection;
      const [first, second] = [await preview(), await preview()];
      expect([first.newCollections, await mod()]).toEqual([['theirs'], null]);
      expect([
        await send('DELETE', first),
        await send('POST', first),
        await send('POST', second),
        await send('POST', second),
      ]).toEqual([204, 404, 200, 404]);
      expect(await mod()).toEqual({ base: 'demo-sa' });
    }));

  test('a damaged ZIP is refused by name', () =>
    served([], async ({ url }) =>
      expect(await (await post(url, { 'a.zip': 'junk' })).text()).toContain('a.zip\\" cannot be unpacked'),
    ));

  test('an upload needs the token, and must come from our own pages', () =>
    served(['--token', 'sesame'], async ({ url }) => {
      const authorization = 'Bearer sesame';
      const statuses = [{}, { authorization, origin: 'http://localhost:1' }, { authorization }].map(
        async (headers) => (await post(url, classicScene('a'), headers)).status,
      );
      expect(await Promise.all(statuses)).toEqual([401, 403, 200]);
    }));

  test('a read-only server has no editor, no upload and no link to them', () =>
    served(['--read-only'], async ({ url }) =>
      expect([
        (await fetch(`${url}/edit/`)).status,
        (await post(url, classicScene('a'))).status,
        await links(url),
      ]).toEqual([403, 403, false]),
    ));
});
