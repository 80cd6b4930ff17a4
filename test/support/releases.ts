import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { tempFolder } from './temp.js';

const FOLDER = new URL('../compatibility/', import.meta.url);

/** What `npm run compatibility` saved of each release. `catalog` gives the path of a new copy. */
export const RELEASES = readdirSync(FOLDER)
  .filter((name) => /^\d/.test(name))
  .map((version) => {
    const saved = (name) => readFileSync(new URL(`${version}/${name}`, FOLDER));
    const promised = JSON.parse(saved('promises.json'));
    const catalog = () => join(tempFolder({ 'a.db': gunzipSync(saved('catalog.db.gz')) }), 'a.db');
    return { version, saved, promised, catalog, answers: [promised, ...(promised.mods ?? [])] };
  });
