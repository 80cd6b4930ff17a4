import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { LIMITS, refuseOversize } from '../core/limits.js';
import { explainFileError } from './file-errors.js';

/**
 * Reads the files that a file names, such as a model's textures: by the name's whole path, or else by its last part,
 * in any letter case. Neither a name nor a link leads out of the folder that `path` lies in.
 */
export function filesBeside(path: string): (name: string) => Uint8Array | undefined {
  const home = realpathSync.native(dirname(path));
  const read = new Map<string, Uint8Array>();
  let total = 0;

  /** Only what a folder lists is followed, so ".." and a drive's letter match nothing. */
  function follow(parts: readonly string[]): string | undefined {
    let place = home;
    for (const part of parts) {
      const entries = statSync(place).isDirectory() ? readdirSync(place) : [];
      const entry =
        entries.find((each) => each === part) ??
        entries.find((each) => each.toLowerCase() === part.toLowerCase());
      if (entry === undefined) return undefined;
      place = realpathSync.native(join(place, entry));
      if (!place.startsWith(join(home, sep))) return undefined;
    }
    return statSync(place).isFile() ? place : undefined;
  }

  return (name) => {
    const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    try {
      const place = follow(parts) ?? follow(parts.slice(-1));
      if (place === undefined || read.has(place)) return place === undefined ? undefined : read.get(place);
      const { size } = statSync(place);
      refuseOversize(size, LIMITS.imageBytes, 'a texture');
      refuseOversize((total += size), LIMITS.animationBytes, "all of a model's textures");
      return read.set(place, readFileSync(place)).get(place);
    } catch (error) {
      throw explainFileError(error) ?? error;
    }
  };
}
