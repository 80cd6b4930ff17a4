import { type Game, GAMES } from '../../core/game.js';
import { LIMITS } from '../../core/limits.js';
import { type ClassicCut, parseClassicCut } from '../classic-cut/read.js';
import { readTextFile } from '../text/text-file.js';
import { hasCutHeader, HEADER_SIZE, wholeFile } from './header.js';

/** Start, end and key, then perhaps the words in braces. */
const VICE_CITY_STORIES_SUBTITLE = /^\s*(\d+)\s+(\d+)\s+([^\s,{]+)\s*(\{.*)?$/;

/** A `.cut` as plain text or behind a header. Null where what follows the header has no section. */
export function readStoriesCut(bytes: Uint8Array, game: Game): ClassicCut | null {
  const hasHeader = hasCutHeader(bytes);
  const text = hasHeader ? wholeFile(bytes, 'tuc')?.subarray(HEADER_SIZE) : bytes;
  if (!text) return null;
  const file = readTextFile(text, LIMITS.cutLines);
  let section = '';
  const lines = file.lines.map((line) => {
    if (/^\s*[a-z]+\s*$/i.test(line.text)) section = line.text.trim().toLowerCase();
    const isOwnRow = GAMES[game].cut?.subtitlesGiveEnd && section === 'text';
    const [, start, end, key] = (isOwnRow && VICE_CITY_STORIES_SUBTITLE.exec(line.text)) || [];
    return key ? { ...line, text: `${start},${Number(end) - Number(start)},${key}` } : line;
  });
  const cut = parseClassicCut({ ...file, lines });
  if (!hasHeader && lines.every((line, at) => line === file.lines[at])) return cut;
  // How these games take a spelling is not known, so only a row that we cannot read is reported.
  const problems = cut.problems.filter(({ code }) => code === 'BAD_ROW');
  return cut.blocks.length > 0 ? { ...cut, file, problems, isReadOnly: true } : null;
}
