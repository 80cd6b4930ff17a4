import type { TextLayout } from '../../core/game.js';

interface LayoutRecord {
  /** What is stored in place of each key, if anything is. */
  hash: 'crc32' | 'oneAtATime' | null;
  /** Bytes to a character in the PC release. */
  characterSize: 1 | 2;
  /** Whether a code is a place in the font's picture, which a fan translation redraws. */
  hasRedrawnFonts: boolean;
  /** The texture of `fonts.txd` that subtitles are drawn with, its last code, and those that draw another's picture. */
  fontPicture?: { texture: string; lastCode: number; drawnAs?: Partial<Record<number, number>> };
  /** The game finds a key by a binary search of the hashes. */
  needsHashOrder?: true;
  /** Words in MAIN hide those of a mission's table. */
  looksInMainFirst?: true;
  /** As before French punctuation. */
  underscoreIsSpace?: true;
  /** A subtitle's string starts with `~z~`. */
  marksDialogue?: true;
  /** The colour that its spoken lines start with, where they have no `~z~`. */
  dialogueColour?: string;
  maxTables?: number;
  /** What follows a language in the names of the files that FusionFix lays over it, in its order. */
  addOnEndings?: readonly string[];
}

/** All that differs between the layouts of a GXT file. */
export const LAYOUTS: Readonly<Record<TextLayout, LayoutRecord>> = {
  GTA3: {
    hash: null,
    characterSize: 2,
    hasRedrawnFonts: true,
    fontPicture: { texture: 'font2', lastCode: 0xef },
    dialogueColour: '~w~',
    maxTables: 1,
  },
  VICE_CITY: {
    hash: null,
    characterSize: 2,
    hasRedrawnFonts: true,
    fontPicture: { texture: 'font1', lastCode: 0xaf },
    looksInMainFirst: true,
  },
  SAN_ANDREAS: {
    hash: 'crc32',
    characterSize: 1,
    hasRedrawnFonts: true,
    fontPicture: { texture: 'font1', lastCode: 0xaf, drawnAs: { 0xb1: 0x60 } },
    needsHashOrder: true,
    looksInMainFirst: true,
    underscoreIsSpace: true,
    marksDialogue: true,
    maxTables: 200,
  },
  GTA4: {
    hash: 'oneAtATime',
    characterSize: 2,
    hasRedrawnFonts: false,
    marksDialogue: true,
    addOnEndings: ['ff', 'rr', 'cv', ...'123456789'],
  },
};
