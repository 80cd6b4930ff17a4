import { isAnm } from './anm/read.js';
import { gxtLayout } from './gxt/read.js';
import { isIfp } from './ifp/read.js';
import { imgKind } from './img/directory.js';
import { isComment } from './text/problem.js';
import { visibleText } from './text/text-file.js';
import { isXFile } from './x/read.js';

export type Format = 'classic-cut' | 'gta4-cut' | 'camera' | 'ifp' | 'anm' | 'gxt' | 'img' | 'x';

/** How much of a file `detectFormat` needs. */
export const DETECTION_BYTES = 8192;

const GTA4_TAG =
  /^[ \t]*\[(CUTSCENE_HEADER|SECTION_START|MODELS|FLAGS?|DRAW_DISTANCE|MISSION_TEXT_NAME|TEXT|OFFSET|DURATION)\]/im;
const CLASSIC_HEADING =
  /^[ \t]*(info|model|text|uncompress|attach|remove|peffect|extracol|motion)[ \t]*(#.*|\/\/.*)?$/im;
// A long first section puts its "end" beyond the bytes that we look at.
const CLASSIC_START = /^\s*(model|text|attach|motion)[ \t]*[\r\n]\s*-?[\d.]+[ \t]*,/i;
const NUMBER = String.raw`[-+]?[\d.]+(e[-+]?\d+)?f?`;
// A count, then the four numbers of a first key. Other .dat files of the games open with words or wider rows.
const CAMERA_START = new RegExp(String.raw`^\s*\d+[ \t]*(,\s*|[\r\n]\s*)(${NUMBER}[,\s]+){3}${NUMBER}`, 'i');

function detectText(head: Uint8Array): Format | null {
  const text = visibleText(head);
  if (GTA4_TAG.test(text)) return 'gta4-cut';
  if (CLASSIC_HEADING.test(text) && /^[ \t]*(end|offset)\b/im.test(text)) return 'classic-cut';
  const data = text.replace(/(#|\/\/).*/g, '');
  if (CLASSIC_START.test(data)) return 'classic-cut';
  const isCamera =
    CAMERA_START.test(data) &&
    (data.includes(';') || /^\s*\d+[,\s]+[\d.]+f,/.test(data) || /^\s*\d+,[ \t]*[\r\n]/.test(data));
  return isCamera ? 'camera' : null;
}

/** Whether a text opens as a `.cut` does. A readme that only quotes one does not. */
export function opensAsCut(head: Uint8Array): boolean {
  const first =
    visibleText(head)
      .split(/[\r\n]+/)
      .find((line) => line.trim() && !isComment(line)) ?? '';
  return CLASSIC_HEADING.test(first) || /^\s*\[\w+\]\s*$/.test(first);
}

/** Tells a file's format from its first bytes. A cutscene list has no mark, so it is not among the answers. */
export function detectFormat(head: Uint8Array): Format | null {
  if (isXFile(head)) return 'x';
  if (isIfp(head)) return 'ifp';
  if (imgKind(head)) return 'img';
  if (gxtLayout(head)) return 'gxt';
  if (isAnm(head)) return 'anm';
  return detectText(head);
}
