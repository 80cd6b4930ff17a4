import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { decodeText } from '../text/decode.js';
import { type ClipList, plain } from './clip.js';
import { readJsonClips } from './json.js';
import { readClipLines } from './lines.js';
import { LOOKS_LIKE_LUA, readLuaClips } from './lua.js';
import { readXnaClips } from './xna.js';

export type { ClipList, ListedClip } from './clip.js';

/** An opening bracket, but not that of a title such as "[Clips]". */
const JSON_START = /^\s*(\{|\[\s*[[{"\]])/;
/** Whole lines that come along when JSON is annotated, or pasted from a web page. */
const COMMENT_OR_FENCE = /^[ \t]*(\/\/|#|```).*/gm;
const WORKBOOK_START = /^(PK\x03\x04|\xd0\xcf\x11\xe0)/; // eslint-disable-line no-control-regex

const XML_START = /^\s*<(\?xml|!--|animation)/i;

function listIn(text: string): ClipList {
  if (XML_START.test(text)) return readXnaClips(text);
  if (LOOKS_LIKE_LUA.test(text)) return readLuaClips(text);
  const json = text.replace(COMMENT_OR_FENCE, '');
  return { clips: JSON_START.test(json) ? readJsonClips(json) : readClipLines(text) };
}

/** Reads names and ranges from lines of text, a table saved by a spreadsheet, JSON, Luanti's Lua or XNA's XML. */
export function readClipList(bytes: Uint8Array, encoding?: string | null): ClipList {
  refuseOversize(bytes.length, LIMITS.textBytes, 'a clip list');
  if (WORKBOOK_START.test(String.fromCharCode(...bytes.subarray(0, 4)))) {
    throw new InputError('BAD_CLIP_LIST', 'This is a workbook or a document. Save it as CSV or plain text.');
  }
  const list = listIn(plain(decodeText(bytes, encoding)));
  if (list.clips.length > 0) return list;
  throw new InputError('NO_CLIPS', 'The list has no clips. Write one on each line, such as "walk 65 106".');
}
