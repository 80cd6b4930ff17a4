import { visibleText } from '../text/text-file.js';

export interface Listed {
  kind: 'ide' | 'ipl' | 'img' | 'texdiction' | 'modelfile';
  /** From the game's folder, in lower case and with forward slashes. */
  path: string;
}

export const DEFAULT_LIST = 'data/default.dat';

/** Reads `default.dat`, `gta.dat` or their like: the files that the game loads, in their order. */
export function readLoadList(bytes: Uint8Array): Listed[] {
  const lines = visibleText(bytes)
    .toLowerCase()
    .matchAll(/^[ \t,]*(ide|ipl|img|cdimage|texdiction|modelfile)[ \t,]+([^\s,].*)/gm);
  return Array.from(lines, ([, kind, path = '']) => ({
    kind: (kind === 'cdimage' ? 'img' : kind) as Listed['kind'],
    path: path
      .replace(/\s(#|\/\/).*/, '')
      .trim()
      .split(/[\\/]/)
      .filter((part) => part !== '' && part !== '.')
      .join('/'),
  }));
}
