import type { Diagnostic } from '../../core/diagnostic.js';
import type { TextLayout } from '../../core/game.js';
import type { Font } from './fonts.js';
import { LAYOUTS } from './layouts.js';

export type GxtLayout = TextLayout;

/** The layouts that store a hash in place of each key. */
export type HashedLayout = 'SAN_ANDREAS' | 'GTA4';

/** The tables of a text file, as views of its bytes. Strings are decoded when they are looked up. */
export interface Gxt {
  layout: GxtLayout;
  /** Bytes to a character. */
  characterSize: 1 | 2;
  /** False for a file that is one bare table, which is then called MAIN. */
  hasTableList: boolean;
  tables: GxtTable[];
  diagnostics: Diagnostic[];
  /** The letters that its codes draw, where the user has said. */
  font?: Font;
  /** Those of its game's own release, where they differ from its layout's. */
  stockFont?: Font;
  /** Whether it is in another script than Latin, where that is known without counting its letters. */
  isOtherScript?: boolean;
}

export interface GxtTable {
  name: string;
  keyCount: number;
  /** The payload of TKEY. */
  keys: Uint8Array;
  /** The payload of TDAT. */
  strings: Uint8Array;
}

export const MAIN_TABLE = 'MAIN';
export const NAME_WIDTH = 8;
export const TABLE_LIST_RECORD_SIZE = NAME_WIDTH + 4;

/** San Andreas and GTA IV open with this as a u16, then the bits to a character. */
export const HEADER_VERSION = 4;

export function isHashed(layout: GxtLayout): layout is HashedLayout {
  return LAYOUTS[layout].hash !== null;
}

/** A key record is the string's u32 offset, then a u32 hash or the key itself. */
export function keyRecordSize(layout: GxtLayout): number {
  return isHashed(layout) ? 8 : 4 + NAME_WIDTH;
}
