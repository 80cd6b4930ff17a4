import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../core/diagnostic.js';
import { InputError, locatingErrors } from '../core/input-error.js';
import { LIMITS, refuseOversize } from '../core/limits.js';
import { count } from '../core/wording.js';
import { isModsFolder } from './installed-mods.js';
import type { Source } from './source.js';

/** A folder that holds a mod: an installable one, its source, or whatever someone has downloaded. */
export interface ModFolder {
  folder: string;
  /** What its maker calls it. */
  name: string;
  /** Every file in it, of whatever kind. Each path is from `folder`. */
  files: Source[];
  /** Set where the folder passes a limit, or cannot be read whole. */
  fault?: Diagnostic;
}

const LITTER =
  /^(\.git|\.svn|\.hg|__MACOSX|\.DS_Store|Thumbs\.db|ehthumbs\.db|desktop\.ini|\._.*|\..*\.partial)$/i;

/** What a system leaves in any folder. */
export const isLitter = (name: string): boolean => LITTER.test(name);

/** FusionFix's `update` has these beside its mods. */
const GAME_OWN = /^(common|pc|iv|tlad|tbogt)$/i;

/** Folders that a game looks into by name, and which are therefore part of a file's path. */
export const isPartOfPath = (name: string): boolean =>
  /^(anim|audio|cleo|data|models|text|.*\.img)$/i.test(name) || isModsFolder(name);

const foldersIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() || entry.name.startsWith('.') ? [] : [entry.name],
  );

/** For a folder that is to be copied into a game: the mods in its `modloader` or `update`, as paths. */
export function modsToInstallIn(folder: string): string[] {
  return foldersIn(folder)
    .filter(isModsFolder)
    .flatMap((loader) =>
      foldersIn(join(folder, loader)).flatMap((name) =>
        GAME_OWN.test(name) ? [] : [join(folder, loader, name)],
      ),
    );
}

/** No game has these beside its program. */
export const hasLooseModFiles = (names: readonly string[]): boolean =>
  names.some((name) => /\.(dff|txd|ide|cs|fxt|wad)$/i.test(name));

const IN_LOADER = /^((?:[^/]+\/)*?)(?:modloader|update)\/(?:([^/]+)\/(.+)|.+)$/i;

export interface PlacedFile {
  source: Source;
  /** Whether it lies outside the mod's own folder, as a readme beside `modloader` does. */
  isOutside: boolean;
  path: string;
}

/** Where each file lies in the mod. With no `modloader` or `update` in it, the folder is the mod's own. */
export function placesIn({ files }: ModFolder): PlacedFile[] {
  const matches = files.map(({ path }) => IN_LOADER.exec(path));
  const mods = new Set(
    matches.flatMap((match) => (match?.[2] && !GAME_OWN.test(match[2]) ? [match[2]] : [])),
  );
  const root = matches.find(Boolean)?.[1];
  return files.map((source, index) => {
    const [, , mod = '', below = ''] = matches[index] ?? [];
    if (root === undefined) return { source, isOutside: false, path: source.path };
    if (mods.has(mod)) return { source, isOutside: false, path: mods.size > 1 ? `${mod}/${below}` : below };
    return {
      source,
      isOutside: true,
      path: source.path.startsWith(root) ? source.path.slice(root.length) : source.path,
    };
  });
}

export function refuseOversizeMod(files: readonly Source[], total: number): void {
  const last = files.at(-1);
  if (files.length > LIMITS.modFiles)
    throw new InputError(
      'TOO_LARGE',
      `It has more than ${count(LIMITS.modFiles, 'file')}, which is the limit for a mod.`,
    );
  refuseOversize(total, LIMITS.modBytes, 'a mod');
  if (last)
    locatingErrors({ file: last.label }, () =>
      refuseOversize(last.size, LIMITS.modFileBytes, 'a file of a mod'),
    );
}
