import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { parseGame, requireCollectionName, X_COLLECTION } from '../../core/collection-names.js';
import { isError } from '../../core/diagnostic.js';
import { count, shortened } from '../../core/wording.js';
import { discover, nothingFound, type Discovery } from '../../disk/discover.js';
import { expandPaths } from '../../disk/expand-paths.js';
import { withZipsUnpacked } from '../../disk/receive.js';
import { baseNameOf, uploadedSource } from '../../disk/source.js';
import { SOURCE_PATHS } from '../../formats/mod-source/manifest.js';
import { findCollection, listCollections } from '../contents/collections.js';
import { DEMO_FOLDER, DEMO_SOUND_FOLDER } from '../contents/seed.js';
import type { Db, Store } from '../db/store.js';
import { indexMapsOfMods } from '../history/indexing/map-index.js';
import { reindexStale } from '../history/indexing/refresh.js';
import { RollBack, transact, type Numbered } from '../history/transact.js';
import { discoverPaths, discoverReceived, discoverUnpacked } from '../import/finding.js';
import { indexDemoMap } from '../import/game-map.js';
import { importPlan, oneByOne, planFor } from '../import/import-plan.js';
import { ImportRun, type ImportOptions } from '../import/import-run.js';
import { importModFolder, importNamedFilesIntoMod, isModName } from '../import/mod-folders.js';
import { modsToOffer } from '../import/mods-to-offer.js';
import { folderImportOf, keepReceipt, unchangedImport, type FolderImport } from '../import/receipts.js';
import { reportOf, type ImportReport } from '../import/report.js';
import { isSettled, refuseStrayChoices } from '../mods/choices.js';
import { retireDemo } from './demo.js';

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export type ImportResult = ImportReport & Numbered;

/** `folders` is given for an import that is worth a receipt. */
type Options = ImportOptions & { folders?: FolderImport | null };

type Finding = (run: ImportRun) => Discovery;

/** A collection that was made for files which were all refused. */
async function dropEmpty(tx: Db, names: readonly string[]): Promise<void> {
  await tx.prisma.collection.deleteMany({
    where: { name: { in: [...names] }, changes: { none: {} }, assets: { none: {} } },
  });
}

async function importFound(run: ImportRun, { sources, modFolders, diagnostics }: Discovery): Promise<void> {
  const { tx, options } = run;
  const { into } = options;
  run.diagnostics.push(...diagnostics);
  const loose = sources.filter(({ isInMod }) => !isInMod);
  const named = into !== undefined && isModName(tx, into) ? loose.filter(({ explicit }) => explicit) : [];
  await importPlan(
    run,
    planFor(
      run,
      loose.filter((source) => !named.includes(source)),
      options,
    ),
    oneByOne(run),
  );
  for (const folder of modFolders) await importModFolder(run, folder);
  if (into !== undefined && named.length > 0) await importNamedFilesIntoMod(run, into, named);
}

function warnOfUnusedFonts(run: ImportRun): void {
  for (const language of Object.keys(run.options.fonts ?? {}))
    if (!run.fontsUsed.has(language))
      run.warn(
        undefined,
        'FONT_UNUSED',
        `There is no ${language}.gxt and no .fxt among these files, so its font map is not used.`,
      );
}

/** One transaction and one change, however many files. With an open conflict, nothing is stored. */
async function importAs(
  store: Store,
  summary: string,
  given: Options,
  ...findings: Finding[]
): Promise<ImportResult> {
  const options = {
    ...given,
    into: given.into === undefined ? undefined : requireCollectionName(given.into),
  };
  let stored: ImportRun | undefined;
  const result = await transact(store, summary, options, async (tx) => {
    const run = new ImportRun(tx, options);
    const before = new Set(listCollections(tx).map(({ name }) => name));
    const isNew = (name: string): boolean => !before.has(name);
    const installed: string[] = [];
    // In turn, since a ZIP is taken for a mod only of a game that the catalog has.
    for (const find of findings) {
      const discovery = find(run);
      await importFound(run, discovery);
      installed.push(...discovery.mods);
    }
    warnOfUnusedFonts(run);
    refuseStrayChoices(options, run.merger);
    run.storeWhatWasRead();
    if (run.diagnostics.some(isError))
      await dropEmpty(
        tx,
        listCollections(tx)
          .map(({ name }) => name)
          .filter(isNew),
      );
    for (const name of run.collections) if (!findCollection(tx, name)) run.collections.delete(name);
    run.diagnostics.push(...indexMapsOfMods(tx, tx.change.staleMaps, run.mapFolders));
    reindexStale(tx, -1);
    const report = {
      ...(await reportOf(run)),
      mods: await modsToOffer(run, installed),
      newCollections: [...run.collections].filter(isNew),
    };
    if (isSettled(run.merger)) {
      if (!options.dryRun) stored = run;
      if (options.folders) keepReceipt(run, options.folders, report);
      return report;
    }
    const open = count(report.conflicts.filter(({ choice }) => !choice).length, 'thing');
    const message = `These files and the catalog have both changed ${open}, in different ways, so nothing was stored.`;
    throw new RollBack({
      ...report,
      diagnostics: [...report.diagnostics, { severity: 'ERROR', code: 'IMPORT_CONFLICT', message }],
    });
  });
  for (const work of stored?.onceStored ?? []) result.diagnostics.push(...(await work()));
  return result;
}

async function importOwnFiles(
  store: Store,
  names: readonly string[],
  options: Options,
  ...findings: Finding[]
): Promise<ImportResult> {
  const from = shortened(
    names.map((name) => baseNameOf({ path: name })),
    1,
  ).join(' ');
  const report = await importAs(store, `import from ${from}`, options, ...findings);
  const retiredDemo = report.changeNumber === null ? [] : await retireDemo(store);
  return retiredDemo.length > 0 ? { ...report, retiredDemo } : report;
}

export function importUploads(
  store: Store,
  uploads: readonly Upload[],
  options: ImportOptions,
): Promise<ImportResult> {
  const sources = uploads.map(({ name, bytes }) => uploadedSource(name, bytes));
  return importOwnFiles(
    store,
    uploads.map(({ name }) => name),
    options,
    () => ({ sources, diagnostics: [], mods: [], modFolders: [] }),
  );
}

function orNothingFound(report: ImportResult, paths: readonly string[]): ImportResult {
  const isEmpty = report.diagnostics.length + report.collections.length === 0;
  return isEmpty ? { ...report, diagnostics: [nothingFound(paths)] } : report;
}

/** Imports a temporary folder of uploads. Its path is neither remembered nor told. */
export async function importReceived(
  store: Store,
  folder: string,
  options: ImportOptions,
): Promise<ImportResult> {
  const names = readdirSync(folder);
  const imported = await importOwnFiles(store, names, { ...options, isTemporary: true }, (run) =>
    discoverReceived(run, folder),
  );
  return relabelled(orNothingFound(imported, names), folder, '');
}

/** Names the files of a temporary folder as if they lay in `shown`. */
function relabelled(report: ImportResult, folder: string, shown: string): ImportResult {
  const moved = (text: string): string =>
    text.replaceAll(folder + sep, () => shown && join(shown, sep)).replaceAll(folder, () => shown);
  return {
    ...report,
    mods: report.mods.map(moved),
    editsKept: report.editsKept.map(moved),
    diagnostics: report.diagnostics.map(({ file, message, ...rest }) => ({
      ...rest,
      message: moved(message),
      file: file && moved(file),
    })),
  };
}

/** Imports files, folders, archives, ZIPs and whole game folders. */
export async function importPaths(
  store: Store,
  paths: readonly string[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  store.requireOpen();
  const folders = folderImportOf(store.reader, paths, options);
  const unchanged = unchangedImport(store.reader, folders);
  if (unchanged) return unchanged;
  return withZipsUnpacked(expandPaths(paths), async (zips, others) => {
    const report = await importOwnFiles(
      store,
      paths.map((path) => resolve(path)),
      { ...options, folders },
      (run) => discoverPaths(run, others),
      ...zips.map(
        (zip): Finding =>
          (run) =>
            discoverUnpacked(run, zip),
      ),
    );
    return zips.reduce(
      (each, { inbox, zip }) => relabelled(each, inbox.folder, dirname(zip)),
      orNothingFound(report, paths),
    );
  });
}

/** Each folder of the demo is a collection, named for its game: demo-sa, demo-iv, demo-x. */
export async function importDemo(store: Store): Promise<void> {
  for (const name of readdirSync(DEMO_FOLDER)) {
    const suffix = name.replace('demo-', '');
    const game = suffix === X_COLLECTION ? undefined : parseGame(suffix);
    await store.write(({ prisma }) =>
      prisma.collection.upsert({
        where: { name },
        create: { name, game: game?.game, demo: true },
        update: {},
      }),
    );
    if (game) await store.write((tx) => indexDemoMap(tx, name, game.game));
    await importAs(store, 'import', { into: name, game, isTemporary: true }, () => {
      const found = discover([join(DEMO_FOLDER, name)], { as: 'game' });
      const folder = join(DEMO_SOUND_FOLDER, name);
      const tracks = (game ? readdirSync(folder) : []).map((file) => ({
        ...uploadedSource(file, readFileSync(join(folder, file))),
        path: `${SOURCE_PATHS.tracks}/${file}`,
      }));
      return { ...found, sources: [...found.sources, ...tracks] };
    });
  }
}
