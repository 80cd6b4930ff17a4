import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ALL_GAMES, type Game, GAMES } from '../core/game.js';
import { LIMITS } from '../core/limits.js';
import { readLoadList } from '../formats/map/list.js';
import { kindsPromisedBy } from '../kinds/index.js';
import { readFromDisk } from './source.js';

export interface GameFolder {
  root: string;
  /** From the executable's name, or else from the cutscene archive once that is open. */
  game?: Game;
  hasProgram: boolean;
  /** The archives and IDE files that the game's own lists name, in lower case and in their order. */
  loadOrder: string[];
}

const EXECUTABLES = new Map(
  ALL_GAMES.flatMap((game) => GAMES[game].executables.map((name) => [name, game] as const)),
);

export const EPISODE_FOLDER = /^(iv|tlad|tbogt)$/i;

/** Follows a path in any letter case, since games copied between systems keep no one spelling. */
export function findPath(folder: string, [next, ...rest]: string[]): string | undefined {
  if (next === undefined) return folder;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const name = readdirSync(folder).find((entry) => entry.toLowerCase() === next);
  return name === undefined ? undefined : findPath(join(folder, name), rest);
}

const LOAD_LISTS = ['default.dat', 'gta.dat', 'gta3.dat', 'gta_vc.dat'];

function loadOrderOf(folder: string): string[] {
  return LOAD_LISTS.flatMap((name) => {
    const path = findPath(folder, ['data', name]);
    const stats = path === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!path || !stats?.isFile()) return [];
    const listed = readLoadList(readFromDisk(path, 0, Math.min(stats.size, LIMITS.textBytes)));
    return listed.flatMap(({ kind, path: own }) => (kind === 'img' || kind === 'ide' ? [own] : []));
  });
}

/** Tells an installed game by its executable or its cutscene archive. */
export function recogniseGameFolder(folder: string, names: string[]): GameFolder | undefined {
  const game = names.map((name) => EXECUTABLES.get(name.toLowerCase())).find(Boolean);
  const hasArchive = [['anim'], ['pc', 'anim'], ['tlad', 'pc', 'anim'], ['tbogt', 'pc', 'anim']].some(
    (parts) => {
      const archive = findPath(folder, [...parts, 'cuts.img']);
      return archive !== undefined && statSync(archive, { throwIfNoEntry: false })?.isFile();
    },
  );
  return game || hasArchive
    ? { root: folder, game, hasProgram: game !== undefined, loadOrder: loadOrderOf(folder) }
    : undefined;
}

/** Of a game's thousands of files, few matter. Copies kept beside them do not. */
export function mattersInGame(path: string, { loadOrder }: GameFolder): boolean {
  return kindsPromisedBy(path).some((kind) => kind.mattersInGame?.(path, loadOrder));
}

/** `path` starts at the imported folder; `absolutePath` settles it for a file named on its own. */
export function episodeOf(path: string, absolutePath: string): string | undefined {
  const match =
    /(?:^|\/)(tlad|tbogt)\//i.exec(path) ?? /[/\\](tlad|tbogt)[/\\](?:pc|common)[/\\]/i.exec(absolutePath);
  // FusionFix's mods have a folder IV beside the episodes'.
  return match?.[1]?.toLowerCase() ?? (/(^|\/)IV\//.test(path) ? 'iv' : undefined);
}
