import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type ExportForm, exportTo } from '../../src/catalog/actions/export.js';
import { openStore } from '../../src/catalog/actions/open.js';
import { openCatalog } from '../../src/index.js';
import { emptyCatalog } from './catalog-file.js';
import { cutscenes } from './cli.js';
import { catalogsToClose, tempFolder } from './temp.js';

/** Every file below a folder, by its path with forward slashes. */
export function filesBelow(folder): Record<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  return Object.fromEntries(
    files.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]),
  );
}

/** The paths of an installable mod, less the files that every one has. */
export const shippedIn = (files) =>
  Object.keys(files).filter((path) => !/^(INSTALL|CHANGES)\.txt$|\/cutscene-mod\.(json|stamp)$/.test(path));

export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

/** A new catalog for one test, open in this process and to the real command. */
export async function workbench(prepare = emptyCatalog) {
  const db = await prepare();
  const catalog = await openCatalog(db);
  catalogsToClose.push(catalog);
  const query = (document, variables?) => catalog.query(document, variables);

  /** Runs one mutation, such as `sceneDelete(id: "sa/a")`, and gives its payload. */
  const attempt = async (call, fields = '') =>
    (await query(`mutation { payload: ${call} { ${fields} userErrors { code message field } } }`)).payload;
  async function mutate(call, fields = '') {
    const { userErrors, ...payload } = await attempt(call, fields);
    if (userErrors.length > 0) throw new Error(JSON.stringify(userErrors));
    return payload;
  }

  return {
    db,
    catalog,
    query,
    attempt,
    mutate,
    run: (...args) => cutscenes(args, { db }),
    /** Writes the files to a new folder, and imports that. */
    add: (files, options?) => catalog.import([tempFolder(files)], options),
    /** Imports the files, each named on its own. */
    addEach(files, options?) {
      const folder = tempFolder(files);
      return catalog.import(
        Object.keys(files).map((name) => join(folder, name)),
        options,
      );
    },
    scene: async (id, fields) => (await query(`{ scene(id: "${id}") { ${fields} } }`)).scene,
    /** Sets the duration of a scene's first subtitle, which the made-up scenes have as 900, to 750. */
    edit: (id) =>
      mutate(`sceneEdit(id: "${id}", edits: [{ subtitleUpdate: { index: 0, durationMs: 750 } }])`),
    /** Exports into a new folder as the command does, and gives the files. */
    async exported(ids: string | string[], form: ExportForm = 'files', name?: string) {
      const [store, out] = [await openStore(db), tempFolder()];
      try {
        await exportTo(store, [ids].flat(), { out, as: form, name });
      } finally {
        await store.close();
      }
      return filesBelow(out);
    },
  };
}
