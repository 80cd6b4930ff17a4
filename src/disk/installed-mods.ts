import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Diagnostic } from '../core/diagnostic.js';
import { GAMES } from '../core/game.js';
import { detectFormat, DETECTION_BYTES } from '../formats/detect.js';
import { EPISODE_FOLDER, recogniseGameFolder } from './game-folder.js';
import { readFromDisk } from './source.js';

/** Where Mod Loader and FusionFix keep their mods. */
export function isModsFolder(name: string): boolean {
  return /^(modloader|update)$/i.test(name);
}

/** A mod may mirror a game's layout, but unlike in a game, its loose files count too. */
export function isInstalledMod(folder: string): boolean {
  return isModsFolder(basename(dirname(resolve(folder))));
}

export function modsIn(modsFolder: string): string[] {
  return readdirSync(modsFolder, { withFileTypes: true })
    .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
    .map(({ name }) => join(modsFolder, name));
}

function isCutsceneFile(path: string): boolean {
  if (/\.dat$/i.test(path)) return detectFormat(readFromDisk(path, 0, DETECTION_BYTES)) !== null;
  return /\.(cut|ifp|wad|img|gxt|scm)$/i.test(path);
}

/** Most installed mods are cars and textures, which would only bury those that matter to scenes. */
export function modsWorthImporting(mods: readonly string[], matters: (path: string) => boolean): string[] {
  const isWorthIt = (cwd: string): boolean =>
    globSync('**', { cwd, followSymbolicLinks: false })
      .map((path) => join(cwd, path))
      .some((path) => isCutsceneFile(path) || matters(path));
  // A collection stands on one episode, so a mod of several counts as several.
  const byEpisode = (mod: string): string[] => {
    const episodes = readdirSync(mod)
      .filter((name) => EPISODE_FOLDER.test(name))
      .map((name) => join(mod, name))
      .filter(isWorthIt);
    return episodes.length > 1 ? episodes : [mod];
  };
  return mods.filter(isWorthIt).flatMap(byEpisode).sort();
}

/** A game that cannot be told may be one that misreads it. */
function isMisread(camera: string): boolean {
  const [, gameFolder = '', inMod = ''] = /^(.*?[/\\])modloader([/\\].*)$/is.exec(resolve(camera)) ?? [];
  if (!/\.img[/\\]/i.test(inMod)) return false;
  const game = recogniseGameFolder(gameFolder, readdirSync(gameFolder))?.game;
  return !game || GAMES[game].misreadsLooseCameras === true;
}

/** The `.cut` and camera files, among these and within these mods, that lie where Mod Loader looks. */
export function looseInModLoader(mods: readonly string[], files: readonly string[]): Diagnostic[] {
  const options = { caseSensitiveMatch: false, followSymbolicLinks: false };
  const inMods = mods.flatMap((cwd) =>
    globSync('**/*.{cut,dat}', { ...options, cwd }).map((path) => join(cwd, path)),
  );
  return [...new Set([...files, ...inMods.sort()])].flatMap((file): Diagnostic[] => {
    if (!/[/\\]modloader[/\\][^.].*\.(cut|dat)$/i.test(resolve(file))) return [];
    const format = detectFormat(readFromDisk(file, 0, DETECTION_BYTES));
    if (format !== 'camera' && format !== 'classic-cut') return [];
    const effect =
      format === 'camera' && isMisread(file)
        ? 'In San Andreas it mistakes a .dat in a folder named *.img for another kind of file, which can crash the game.'
        : 'This one is ignored.';
    const message = `Mod Loader does not load loose cutscene files. ${effect} Install a mod with a whole cuts.img in its place.`;
    return [{ severity: 'ERROR', code: 'LOOSE_IN_MOD_LOADER', message, file }];
  });
}
