import { CATALOG_CODES } from './catalog.js';
import { FILE_CODES } from './files.js';
import { SCENE_CODES } from './scenes.js';

type Row = readonly [meaning: string, code: string, ...codes: string[]];

/**
 * Every code that an error or a warning can have, under its heading in docs/diagnostics.md, which
 * `npm run codes` writes from this. Users' programs match on codes, so a released one keeps its name.
 */
export const CODES = { ...SCENE_CODES, ...FILE_CODES, ...CATALOG_CODES } satisfies Record<
  string,
  readonly Row[]
>;

type CodesOf<Of> = Of extends readonly [string, ...infer Codes] ? Codes[number] : never;

export type Code = CodesOf<(typeof CODES)[keyof typeof CODES][number]>;
