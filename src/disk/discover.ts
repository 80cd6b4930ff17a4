import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Diagnostic } from '../core/diagnostic.js';
import { InputError } from '../core/input-error.js';
import { MANIFEST_NAME } from '../formats/mod-source/manifest.js';
import { kindsPromisedBy } from '../kinds/index.js';
import { isMapFile } from '../kinds/map-files.js';
import { expandPaths } from './expand-paths.js';
import { unreadable } from './file-errors.js';
import { episodeOf, mattersInGame, recogniseGameFolder, type GameFolder } from './game-folder.js';
import { isInstalledMod, isModsFolder, modsIn } from './installed-mods.js';
import {
  hasLooseModFiles,
  isLitter,
  isPartOfPath,
  modsToInstallIn,
  refuseOversizeMod,
  type ModFolder,
} from './mod-folder.js';
import { addressOf, type PathGuard } from './places.js';
import { readFromDisk, type Source } from './source.js';

export interface Discovery {
  /** Those of a known kind, and any that was named. */
  sources: Source[];
  diagnostics: Diagnostic[];
  /** Folders of installed mods, which were left out. */
  mods: string[];
  modFolders: ModFolder[];
}

export interface DiscoveryOptions {
  /** What the user says that the folders are. */
  as?: 'mod' | 'game';
  /** Tells the folders that look like a game's, and are a mod's. */
  isMod?: (folder: string) => boolean;
  /** For files that must not even be opened. */
  guard?: PathGuard;
}

/** What the folders above a file say of it. */
interface Setting extends Pick<Source, 'gameFolder'> {
  rootName?: string;
  mod?: ModFolder & { below: string; prefix: string; size: number; isOurs: boolean };
}

const depthOf = ({ path }: Source): number => path.split('/').length;

function leftOutOfGame(folder: string, [first, ...others]: string[]): Diagnostic {
  const files = others.length > 0 ? `${first} and ${others.length} more are` : `${first} is`;
  const message = `${files} left out, because the game does not read such files from here. To import them, name them or their folder.`;
  return { severity: 'WARNING', code: 'NOT_PART_OF_GAME', message, file: folder };
}

function mapLeftOut(folder: string): Diagnostic {
  const message =
    "Its map files are left out. A game's map is read from the folder that holds the game's .exe, and a mod's when its folder is imported into that mod.";
  return { severity: 'WARNING', code: 'NOT_PART_OF_GAME', message, file: folder };
}

class Walker implements Discovery {
  readonly sources: Source[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly mods: string[] = [];
  readonly modFolders: ModFolder[] = [];
  private readonly visited = new Set<string>();
  private hasLooseMap = false;

  constructor(private readonly options: DiscoveryOptions) {}

  visitArgument(path: string): void {
    const start = this.sources.length;
    this.guarded(path, undefined, () => {
      if (statSync(path).isDirectory())
        return this.visitFolder(path, '', { rootName: basename(resolve(path)) });
      if (basename(path) === MANIFEST_NAME) return this.visitFolder(dirname(path), '', {});
      this.addFile(path, basename(path), { explicit: true });
      this.addPartner(path);
    });
    if (this.hasLooseMap) this.diagnostics.push(mapLeftOut(path));
    this.hasLooseMap = false;
    // Of two files for one scene the first wins, and a backup lies deeper than what it copies.
    const found = this.sources.splice(start).sort((a, b) => depthOf(a) - depthOf(b));
    for (const source of found) this.sources.push(source);
  }

  /** A version 1 archive is two files, and naming either means both. */
  private addPartner(path: string): void {
    const [, stem, extension = ''] = /^(.*)\.(img|dir)$/i.exec(basename(path)) ?? [];
    if (stem === undefined) return;
    const wanted = `${stem}.${extension.toLowerCase() === 'img' ? 'dir' : 'img'}`.toLowerCase();
    const partner = readdirSync(dirname(path)).find((name) => name.toLowerCase() === wanted);
    if (partner) this.addFile(join(dirname(path), partner), partner, { explicit: true });
  }

  /** The mod that starts at this folder, if one does. `below` is the folder's own path. */
  private modAt(
    folder: string,
    below: string,
    names: string[],
    game: GameFolder | undefined,
    above: Setting,
  ): Setting['mod'] {
    if (above.gameFolder || above.mod?.isOurs || game?.hasProgram) return undefined;
    const [sole, other] = modsToInstallIn(folder);
    const isRelease = sole !== undefined && !other && !game;
    const isOurs = names.includes(MANIFEST_NAME) || (isRelease && existsSync(join(sole, MANIFEST_NAME)));
    const looksLikeOne =
      isRelease ||
      isInstalledMod(folder) ||
      (game && (hasLooseModFiles(names) || this.options.isMod?.(folder)));
    const { as } = this.options;
    if (!isOurs && (above.mod || !(as ? as === 'mod' : looksLikeOne))) return undefined;
    const name = basename(resolve(isRelease ? sole : folder));
    const prefix = !isOurs && isPartOfPath(basename(resolve(folder))) ? `${basename(resolve(folder))}/` : '';
    const mod = { folder, name, files: [], below, prefix, size: 0, isOurs };
    this.modFolders.push(mod);
    return mod;
  }

  private visitFolder(folder: string, below: string, above: Setting): void {
    if (!this.isFirstVisit(folder)) return;
    const all = readdirSync(folder).sort();
    const game = above.gameFolder ?? recogniseGameFolder(folder, all);
    const mod = this.modAt(folder, below, all, game, above) ?? (game?.hasProgram ? undefined : above.mod);
    const gameFolder = mod || (!above.gameFolder && isInstalledMod(folder)) ? undefined : game;
    const setting = { ...above, gameFolder, mod };
    const names = all.filter((name) =>
      mod ? !isLitter(name) : !name.startsWith('.') && name !== 'node_modules',
    );

    const subfolders: string[] = [];
    const strays: string[] = [];
    for (const name of names) {
      const path = join(folder, name);
      this.guarded(path, mod, () => {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (mod?.fault || (mod && !this.belongsTo(mod, path))) return;
        if (stats?.isDirectory()) subfolders.push(name);
        else if (
          stats?.isFile() &&
          (gameFolder
            ? mattersInGame(below + name, gameFolder)
            : mod || kindsPromisedBy(below + name).length > 0)
        ) {
          this.addFile(path, below + name, { explicit: false, ...setting });
        } else if (gameFolder && /\.(cut|gxt)$/i.test(name)) strays.push(name);
      });
    }
    if (!gameFolder && !mod && names.some(isMapFile)) this.hasLooseMap = true;
    if (strays.length > 0) this.diagnostics.push(leftOutOfGame(folder, strays));
    for (const name of subfolders) {
      const path = join(folder, name);
      this.guarded(path, mod, () => {
        if (gameFolder && isModsFolder(name)) this.mods.push(...modsIn(path));
        else if (!mod?.fault) this.visitFolder(path, `${below}${name}/`, setting);
      });
    }
  }

  /** All of a mod's folder is published, so neither the catalog nor what a link leads to may slip in. */
  private belongsTo({ folder }: ModFolder, path: string): boolean {
    try {
      this.options.guard?.(path);
    } catch {
      return false;
    }
    if (addressOf(path).startsWith(join(addressOf(folder), sep))) return true;
    const message =
      "It is a link that leads out of the mod's folder, and is left out. Put a copy in its place to keep it.";
    this.diagnostics.push({ severity: 'WARNING', code: 'NOT_PART_OF_MOD', message, file: path });
    return false;
  }

  private addFile(
    diskPath: string,
    path: string,
    { rootName = '', mod, ...facts }: Pick<Source, 'explicit'> & Setting,
  ): void {
    if (!this.isFirstVisit(diskPath)) return;
    const source: Source = {
      ...facts,
      label: diskPath,
      diskPath,
      address: addressOf(diskPath),
      path: mod ? mod.prefix + path.slice(mod.below.length) : path,
      place: addressOf(dirname(diskPath)),
      episode: episodeOf(`${rootName}/${path}`, resolve(diskPath)),
      isInMod: mod !== undefined,
      size: statSync(diskPath).size,
      read: (offset, length, spare) => readFromDisk(diskPath, offset, length, spare),
    };
    if (facts.explicit || kindsPromisedBy(path).length > 0) this.sources.push(source);
    if (!mod) return;
    mod.files.push(source);
    refuseOversizeMod(mod.files, (mod.size += source.size));
  }

  // Links can lead in circles, and arguments can overlap. A link under another name is another file.
  private isFirstVisit(path: string): boolean {
    const name = process.platform === 'win32' ? basename(path).toLowerCase() : basename(path);
    const real = statSync(path).isDirectory() ? addressOf(path) : join(addressOf(dirname(path)), name);
    return !this.visited.has(real) && Boolean(this.visited.add(real));
  }

  private guarded(path: string, mod: ModFolder | undefined, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (mod)
        mod.fault ??= unreadable(
          error,
          error instanceof InputError ? (error.place.file ?? mod.folder) : path,
        );
      else this.diagnostics.push(unreadable(error, path));
    }
  }
}

/** Finds what might be imported among files, folders and game folders. Nothing is read yet. */
export function discover(paths: readonly string[], options: DiscoveryOptions = {}): Discovery {
  const walker = new Walker(options);
  for (const path of expandPaths(paths)) walker.visitArgument(path);
  return walker;
}

export function nothingFound(paths: readonly string[]): Diagnostic {
  const message = 'Nothing here is a cutscene, camera, animation, archive, text or list file.';
  return { severity: 'ERROR', code: 'NOTHING_FOUND', message, file: paths.join(', ') };
}
