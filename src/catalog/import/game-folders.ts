import { basename, dirname, resolve } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.js';
import { groupBy } from '../../core/group-by.js';
import { explainFileError } from '../../disk/file-errors.js';
import type { GameFiles } from '../../disk/game-files.js';
import { landingPlace } from '../../disk/places.js';
import type { Source } from '../../disk/source.js';
import { type GamePart, stampOf } from '../contents/game-folders.js';
import { insertRows } from '../db/sql/insert-rows.js';
import { foldersOfPart } from '../db/sql/maps.js';
import type { Destination } from './destination.js';
import type { ImportRun } from './import-run.js';
import type { Plan } from './plan.js';

/** One part of a game's bulk, in the folder that is being imported. */
export interface Bulk {
  collectionName: string;
  part: GamePart;
  files: GameFiles;
  /** Every file of that part, whether it is there or not. */
  paths: string[];
}

/** A map's archive, or an index of tracks, tells a game's folder that has neither a program nor scenes. */
const TELLTALE = /[/\\](models[/\\]gta3\.(img|dir)|audio[/\\]config[/\\]traklkup\.dat)$/i;

/** The folder of the game that a file lies in. What a mod brings is stored, and depends on no folder. */
function gameRootOf({ gameFolder, diskPath = '', explicit, isInMod }: Source): string | undefined {
  if (isInMod) return undefined;
  return (
    gameFolder?.root ?? (!explicit && TELLTALE.test(diskPath) ? diskPath.replace(TELLTALE, '') : undefined)
  );
}

/** For each collection, the game folders that an import or a check covers. */
export function gameFoldersIn({ archives, files }: Plan): { destination: Destination; roots: string[] }[] {
  const placed = [
    ...archives,
    ...files.flatMap(({ file: { source }, choice, collection }) =>
      choice ? [{ source, destination: { ...choice, collection } }] : [],
    ),
  ];
  return groupBy(placed, ({ destination }) => destination.collection).map(([, own]) => ({
    destination: (own[0] as (typeof own)[number]).destination,
    roots: [...new Set(own.flatMap(({ source }) => gameRootOf(source) ?? []))],
  }));
}

async function keep({ part, files, paths }: Bulk, folder: string): Promise<Diagnostic[]> {
  try {
    await files.copyTo(folder, paths);
    return [];
  } catch (error) {
    const cause = explainFileError(error);
    if (!cause) throw error;
    const message = `The game's ${part} could not be kept beside the catalog, so scenes play without it. ${cause.message}`;
    return [{ severity: 'WARNING', code: 'GAME_NOT_KEPT', message }];
  }
}

/**
 * Notes where a part is to be read from. The folder of an upload or a ZIP is temporary, so its files are copied to one beside the
 * catalog once the import is stored. Gives whether the part needs indexing, which an unchanged one does not.
 */
export function rememberFolder(run: ImportRun, bulk: Bulk): boolean {
  const { collectionName, part, files, paths } = bulk;
  const { tx: db } = run;
  const isTemporary =
    run.options.isTemporary || run.unpackedTo.some((folder) => files.root.startsWith(folder));
  const path = isTemporary
    ? `${basename(db.sql.file)}-games/${collectionName}-${part}`
    : landingPlace(files.root);
  const stamps = JSON.stringify(
    Object.fromEntries(paths.map((own) => [own, stampOf(files, own, isTemporary)])),
  );
  const [old] = foldersOfPart(db, [collectionName], part);
  insertRows(db.sql, 'GameFolder', [{ collectionName, part, path, stamps }], 'REPLACE');
  if (isTemporary) run.onceStored.push(() => keep(bulk, resolve(dirname(db.sql.file), path)));
  return isTemporary || old?.path !== path || old.stamps !== stamps;
}
