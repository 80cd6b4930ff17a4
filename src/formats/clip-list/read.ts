import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { decodeText } from '../text/decode.js';
import { type ListedClip, plain } from './clip.js';
import { readJsonClips } from './json.js';
import { readClipLines } from './lines.js';

export type { ListedClip } from './clip.js';

/** An opening bracket, but not that of a title such as "[Clips]". */
const JSON_START = /^\s*(\{|\[\s*[[{"\]])/;
/** Whole lines that come along when JSON is annotated, or pasted from a web page. */
const COMMENT_OR_FENCE = /^[ \t]*(\/\/|#|```).*/gm;
const WORKBOOK_START = /^(PK\x03\x04|\xd0\xcf\x11\xe0)/; // eslint-disable-line no-control-regex

/** Reads names and ranges from lines of text, a table saved by a spreadsheet, or JSON. */
export function readClipList(bytes: Uint8Array): ListedClip[] {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a clip list');
  if (WORKBOOK_START.test(String.fromCharCode(...bytes.subarray(0, 4)))) {
    throw new InputError('BAD_CLIP_LIST', 'This is a workbook or a document. Save it as CSV or plain text.');
  }
  const text = plain(decodeText(bytes).text);
  const json = text.replace(COMMENT_OR_FENCE, '');
  const clips = JSON_START.test(json) ? readJsonClips(json) : readClipLines(text);
  if (clips.length > 0) return clips;
  throw new InputError('NO_CLIPS', 'The list has no clips. Write one a line, such as "walk 65 106".');
}
