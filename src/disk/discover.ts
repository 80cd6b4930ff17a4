import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Diagnostic } from '../core/diagnostic.js';
import { MANIFEST_NAME } from '../formats/mod-source/manifest.js';
import { kindsPromisedBy } from '../kinds/index.js';
import { expandPaths } from './expand-paths.js';
import { unreadable } from './file-errors.js';
import { episodeOf, mattersInGame, recogniseGameFolder } from './game-folder.js';
import { isInstalledMod, isModsFolder, modsWorthImporting } from './installed-mods.js';
import { addressOf } from './places.js';
import { readFromDisk, type Source } from './source.js';

export interface Discovery {
  sources: Source[];
  diagnostics: Diagnostic[];
  /** Folders of installed mods, which were left out. */
  mods: string[];
  /** Folders that hold a mod's source. Their files are among `sources` too. */
  modSources: string[];
}

/** What the folders above a file say of it. */
interface Setting extends Pick<Source, 'gameFolder' | 'modSource'> {
  rootName?: string;
}

const depthOf = ({ path }: Source): number => path.split('/').length;

function leftOutOfGame(folder: string, [first, ...others]: string[]): Diagnostic {
  const files = others.length > 0 ? `${first} and ${others.length} more are` : `${first} is`;
  const message = `${files} left out, because the game does not read such files from here. To import them, name them or their folder.`;
  return { severity: 'WARNING', code: 'NOT_PART_OF_GAME', message, file: folder };
}

class Walker implements Discovery {
  readonly sources: Source[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly mods: string[] = [];
  readonly modSources: string[] = [];
  private readonly visited = new Set<string>();

  visitArgument(path: string): void {
    const start = this.sources.length;
    this.guarded(path, () => {
      if (statSync(path).isDirectory())
        return this.visitFolder(path, '', { rootName: basename(resolve(path)) });
      if (basename(path) === MANIFEST_NAME) return this.visitFolder(dirname(path), '', {});
      this.addFile(path, basename(path), { explicit: true });
      this.addPartner(path);
    });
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

  private visitFolder(folder: string, below: string, above: Setting): void {
    if (!this.isFirstVisit(folder)) return;
    const names = readdirSync(folder)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .sort();
    const gameFolder =
      above.gameFolder ?? (isInstalledMod(folder) ? undefined : recogniseGameFolder(folder, names));
    const modSource = above.modSource ?? (!gameFolder && names.includes(MANIFEST_NAME) ? folder : undefined);
    const setting = { ...above, gameFolder, modSource };
    if (modSource === folder) this.modSources.push(folder);
    const subfolders: string[] = [];
    const strays: string[] = [];

    for (const name of names) {
      const path = join(folder, name);
      this.guarded(path, () => {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (stats?.isDirectory()) subfolders.push(name);
        else if (
          stats?.isFile() &&
          (gameFolder ? mattersInGame(below + name, gameFolder) : kindsPromisedBy(name).length > 0)
        ) {
          this.addFile(path, below + name, { explicit: false, ...setting });
        } else if (gameFolder && /\.(cut|gxt)$/i.test(name)) strays.push(name);
      });
    }
    if (strays.length > 0) this.diagnostics.push(leftOutOfGame(folder, strays));
    for (const name of subfolders) {
      const path = join(folder, name);
      this.guarded(path, () => {
        if (gameFolder && isModsFolder(name)) this.mods.push(...modsWorthImporting(path));
        else this.visitFolder(path, `${below}${name}/`, setting);
      });
    }
  }

  private addFile(
    diskPath: string,
    path: string,
    { rootName = '', ...facts }: Pick<Source, 'explicit'> & Setting,
  ): void {
    if (!this.isFirstVisit(diskPath)) return;
    this.sources.push({
      ...facts,
      label: diskPath,
      diskPath,
      address: addressOf(diskPath),
      path,
      place: addressOf(dirname(diskPath)),
      episode: episodeOf(`${rootName}/${path}`, resolve(diskPath)),
      size: statSync(diskPath).size,
      read: (offset, length) => readFromDisk(diskPath, offset, length),
    });
  }

  // Links can lead in circles, and arguments can overlap. A link under another name is another file.
  private isFirstVisit(path: string): boolean {
    const name = process.platform === 'win32' ? basename(path).toLowerCase() : basename(path);
    const real = statSync(path).isDirectory() ? addressOf(path) : join(addressOf(dirname(path)), name);
    return !this.visited.has(real) && Boolean(this.visited.add(real));
  }

  private guarded(path: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.diagnostics.push(unreadable(error, path));
    }
  }
}

/** Finds what might be imported among files, folders and game folders. Nothing is read yet. */
export function discover(paths: readonly string[]): Discovery {
  const walker = new Walker();
  for (const path of expandPaths(paths)) walker.visitArgument(path);
  return walker;
}

export function nothingFound(paths: readonly string[]): Diagnostic {
  const message = 'Nothing here is a cutscene, camera, animation, archive, text or list file.';
  return { severity: 'ERROR', code: 'NOTHING_FOUND', message, file: paths.join(', ') };
}
