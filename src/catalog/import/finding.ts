// Finds the files of an import, and tells a mod's folder from a game's by what the catalog holds.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../core/group-by.js';
import { discover, type Discovery, type DiscoveryOptions } from '../../disk/discover.js';
import { isLitter, isPartOfPath } from '../../disk/mod-folder.js';
import { addressOf, catalogGuard } from '../../disk/places.js';
import type { UnpackedZip } from '../../disk/receive.js';
import type { Source } from '../../disk/source.js';
import { MANIFEST_NAME } from '../../formats/mod-source/manifest.js';
import { stemOf } from '../../scenes/scene-file.js';
import { gamesWithFiles } from '../contents/collections.js';
import { planFor } from './import-plan.js';
import type { ImportRun } from './import-run.js';
import { isModName } from './mod-folders.js';

function discoverFor(
  { tx, options: { into } }: ImportRun,
  paths: readonly string[],
  isMod?: DiscoveryOptions['isMod'],
): Discovery {
  const as = into === undefined ? undefined : isModName(tx, into) ? 'mod' : 'game';
  return discover(paths, { as, isMod, guard: catalogGuard(tx.sql.file) });
}

/** The game with files that these would go to, though nobody said so. */
function gameChangedBy(run: ImportRun, sources: readonly Source[]): string | undefined {
  if (run.options.into !== undefined) return undefined;
  const { scenes, files, archives } = planFor(run, sources, run.options);
  const targets = [...[...scenes, ...archives].map(({ destination }) => destination), ...files];
  return gamesWithFiles(run.tx).find(({ name }) => targets.some(({ collection }) => collection === name))
    ?.name;
}

/** A pack is laid out as its game is. With no program in it, only the folder that a game came from may change that game. */
export function discoverPaths(run: ImportRun, paths: readonly string[]): Discovery {
  const found = discoverFor(run, paths);
  const packs = groupBy(found.sources, ({ gameFolder }) => gameFolder).flatMap(([folder, sources]) => {
    const known = sources.map((source) => run.paths.of(source)?.collectionName);
    const game = folder && !folder.hasProgram && gameChangedBy(run, sources);
    if (!game || known.some((name) => name && !isModName(run.tx, name))) return [];
    const message = `The game's .exe is not in this folder, so it is taken for a mod. If it is your game, import it into "${game}" instead.`;
    if (!known.some(Boolean)) run.warn(folder.root, 'HOME_GUESSED', message);
    return [folder.root];
  });
  return packs.length > 0 ? discoverFor(run, paths, (folder) => packs.includes(folder)) : found;
}

/** A download is often a folder in a folder in a ZIP. */
function innermost(folder: string): string {
  const [only, ...others] = readdirSync(folder, { withFileTypes: true }).filter(
    ({ name }) => !isLitter(name),
  );
  return only?.isDirectory() && others.length === 0 && !isPartOfPath(only.name)
    ? innermost(join(folder, only.name))
    : folder;
}

/** An upload with no game's program in it never changes a game that the catalog has: it is a mod of that game. */
export function discoverReceived(run: ImportRun, folder: string): Discovery {
  const root = innermost(folder);
  const names = readdirSync(root);
  const isLoose =
    root === folder &&
    !names.includes(MANIFEST_NAME) &&
    names.every((name) => statSync(join(root, name)).isFile());
  const found = discoverFor(run, isLoose ? names.map((name) => join(root, name)) : [root]);
  const loose = found.sources.filter(({ isInMod }) => !isInMod);
  const isMod = !loose.some(({ gameFolder }) => gameFolder?.hasProgram) && gameChangedBy(run, loose);
  const discovery = isMod ? discover([root], { as: 'mod' }) : found;
  for (const mod of discovery.modFolders)
    if (mod.name === basename(folder)) mod.name = stemOf(names[0] ?? '');
  return discovery;
}

/** As an upload, but its files are known by their paths in the ZIP, so that a newer download finds the same mod. */
export function discoverUnpacked(run: ImportRun, { zip, inbox, fault }: UnpackedZip): Discovery {
  if (fault) return { sources: [], diagnostics: [fault], mods: [], modFolders: [] };
  const found = discoverReceived(run, inbox.folder);
  run.unpackedTo.push(inbox.folder);
  const [from, to] = [addressOf(inbox.folder), addressOf(dirname(zip))];
  for (const source of new Set([...found.sources, ...found.modFolders.flatMap(({ files }) => files)]))
    source.address &&= to + source.address.slice(from.length);
  return found;
}
