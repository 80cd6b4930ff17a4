import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { LIMITS } from '../../core/limits.js';
import { modsWorthImporting } from '../../disk/installed-mods.js';
import { readFromDisk } from '../../disk/source.js';
import { readFxt } from '../../formats/fxt/read.js';
import { FONT_FILE } from '../../formats/gxt/font-picture.js';
import { fxt } from '../../kinds/fxt.js';
import { isMapFile } from '../../kinds/map-files.js';
import { cleoScript } from '../../kinds/scripts.js';
import { requireCollection, type Collection } from '../contents/collections.js';
import { scenesQuoting } from '../db/sql/indexing.js';
import type { Db } from '../db/store.js';
import { namedByCasts } from './cast-models.js';
import type { ImportRun } from './import-run.js';

/** Whether an `.fxt` has words that a scene shows, or a CLEO script loads a scene. Most do neither. */
function speaksOfScenes(db: Db, { name, game }: Collection, path: string): boolean {
  const kind = [fxt, cleoScript].find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
  const { size } = statSync(path);
  if (!kind || size > LIMITS.textBytes) return false;
  const bytes = readFromDisk(path, 0, size);
  try {
    if (kind === cleoScript) return cleoScript.read(bytes, { assetName: '', game }).loads.length > 0;
    const keys = Array.from(readFxt(bytes, 'Mod Loader').strings.keys(), (key) => key.toLowerCase());
    return scenesQuoting(db, keys, [name]).length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Of a game's installed mods, those that change how its scenes play. The game must be imported by now. */
export async function modsToOffer(
  { tx, collections }: ImportRun,
  installed: readonly string[],
): Promise<string[]> {
  if (installed.length === 0) return [];
  const games = Array.from(collections, (name) => requireCollection(tx, name)).filter(({ game }) => game);
  const drawn = new Set([FONT_FILE]);
  for (const game of games) for (const name of await namedByCasts(tx, game)) drawn.add(name);
  return modsWorthImporting(
    installed,
    (path) =>
      isMapFile(basename(path)) ||
      drawn.has(basename(path).toLowerCase()) ||
      games.some((game) => speaksOfScenes(tx, game, path)),
  );
}
