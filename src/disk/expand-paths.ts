import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** Windows shells pass `*` on as it is. Only `*` and `?` are special, since brackets are common in folder names. */
function expandWildcards(pattern: string): string[] {
  if (existsSync(pattern) || !/[*?]/.test(pattern)) return [pattern];
  const parts = pattern.split(/[/\\]/);
  const firstWild = parts.findIndex((part) => /[*?]/.test(part));
  const folder = firstWild === 0 ? '.' : `${parts.slice(0, firstWild).join('/')}/`;
  const glob = parts
    .slice(firstWild)
    .join('/')
    .replace(/[()[\]{}!+@|]/g, '\\$&');
  const options = { cwd: folder, onlyFiles: false, expandDirectories: false, caseSensitiveMatch: false };
  const matches = existsSync(folder) ? globSync(glob, options) : [];
  return matches.length > 0 ? matches.sort().map((match) => join(folder, match)) : [pattern];
}

/** Windows reads the end of `"C:\Games\GTA SA\"` as an escaped quote, and tab completion writes just that. */
export function withoutStrayQuote(path: string): string {
  return path.endsWith('"') && !existsSync(path) ? path.slice(0, -1) : path;
}

/** A path with spaces that was typed without quotes arrives in pieces. */
function rejoined(pieces: readonly string[]): readonly string[] {
  const whole = pieces.join(' ');
  return existsSync(whole) && !pieces.every((piece) => existsSync(piece)) ? [whole] : pieces;
}

/** The paths that the user meant, whatever their shell made of them. */
export function expandPaths(paths: readonly string[]): string[] {
  return rejoined(paths.map(withoutStrayQuote)).flatMap(expandWildcards);
}
