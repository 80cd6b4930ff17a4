import { isComment, type SyntaxProblem } from '../text/problem.js';
import { isUtf16, printTextFile, type TextFile } from '../text/text-file.js';
import { SECTION_END } from './document.js';

const NOT_TEXT = /[^\t -~]/;
const END_MARKER = `[${SECTION_END}]`;

/** Where left-over memory starts when no NUL announces it: a line index and a column. */
function findFill({ lines }: TextFile): { at: number; column: number } | null {
  let afterSection = false;
  for (const [at, { text }] of lines.entries()) {
    const column = text.startsWith(END_MARKER) ? END_MARKER.length : 0;
    const rest = text.slice(column);
    if (column > 0) afterSection = true;
    else if (/^\s*\[[A-Z_]+\]\s*$/i.test(text)) afterSection = false;
    if (afterSection && NOT_TEXT.test(rest.replaceAll('\xa0', ' ')) && !isComment(rest))
      return { at, column };
  }
  return null;
}

/** Moves the fill that follows a finished section into the tail, where nothing reads it. */
export function withoutFill(file: TextFile, problems: SyntaxProblem[]): TextFile {
  const fill = isUtf16(file.mark) ? null : findFill(file);
  const line = fill && file.lines[fill.at];
  if (!fill || !line) return file;

  const kept = file.lines.slice(0, fill.at);
  if (fill.column > 0) kept.push({ text: line.text.slice(0, fill.column), eol: '' });
  const stale = [{ ...line, text: line.text.slice(fill.column) }, ...file.lines.slice(fill.at + 1)];
  if (stale.some(({ text }) => /^\[[A-Z_]+\]/.test(text))) {
    const message = `Line ${fill.at + 1} holds bytes that are not text, so the tags after it are taken for leftovers, and are not read.`;
    problems.push({ severity: 'WARNING', code: 'STALE_TEXT', message, at: kept.length - 1 });
  }
  return { mark: file.mark, lines: kept, tail: printTextFile({ mark: null, lines: stale, tail: file.tail }) };
}
