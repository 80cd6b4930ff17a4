import { readRow } from '../records/read-row.js';
import { insertLines, removeLine, replaceLine } from '../text/patch.js';
import { encodingProblems, lineEndProblems, withoutComment, type SyntaxProblem } from '../text/problem.js';
import { readTextFile, type TextFile } from '../text/text-file.js';
import {
  keyKind,
  mapTracks,
  TRACK_NAMES,
  type CameraBlock,
  type CameraDialect,
  type CameraDocument,
  type TrackName,
} from './document.js';
import { readNumberStream } from './read-stream.js';

interface NumberedLine {
  text: string;
  at: number;
}

interface RawBlock {
  lines: NumberedLine[];
  /** Index of the line that holds its `;`, if it has one. */
  closeAt: number | null;
}

const COUNT_LINE = /^\s*(\d{1,9})[\s,]*$/;

/**
 * file  = block block block block ";"
 * block = count row* ";"
 */
export function readCamera(bytes: Uint8Array, dialect: CameraDialect = 'lines'): CameraDocument {
  const file = readTextFile(bytes);
  const markEffect = dialect === 'lines' ? 'The game will read the first count as 0.' : 'The game skips it.';
  const problems = encodingProblems(file, markEffect);
  if (dialect === 'lines')
    problems.push(...lineEndProblems(file, 'The game will read this line and the next as one.'));
  const raw = splitBlocks(file, dialect, problems);

  const blocks: CameraDocument['blocks'] = {};
  TRACK_NAMES.forEach((track, index) => {
    const block = raw[index];
    if (block) blocks[track] = readBlock(block, track, dialect, problems);
  });
  problems.push(...endingProblems(file, raw));

  const regular = TRACK_NAMES.every((track, index) => {
    const { lines = [], closeAt = null } = raw[index] ?? {};
    return (blocks[track]?.countAt ?? -1) >= 0 && closeAt !== lines.at(-1)?.at;
  });
  const keys = mapTracks((track) => blocks[track]?.rows.map((row) => row.values) ?? []);
  const byLine = { file, problems, dialect, keys, blocks, regular };

  const hasErrors = problems.some((problem) => problem.severity === 'ERROR');
  const streamed = dialect === 'stream' && hasErrors ? readNumberStream(file) : null;
  if (!streamed) return byLine;
  return {
    ...byLine,
    problems: encodingProblems(file, markEffect),
    keys: streamed,
    blocks: {},
    regular: false,
  };
}

function splitBlocks(file: TextFile, dialect: CameraDialect, problems: SyntaxProblem[]): RawBlock[] {
  const blocks: RawBlock[] = [];
  let lines: NumberedLine[] = [];
  const close = (closeAt: number | null): void => {
    blocks.push({ lines, closeAt });
    lines = [];
  };

  for (const [at, { text }] of file.lines.entries()) {
    const content = withoutComment(text).trim();
    if (/^\s*(#|\/\/)/.test(text)) {
      if (dialect === 'lines' && text.trimStart().startsWith('#')) continue;
      const message = 'The game does not skip this comment, and will misread the numbers after it.';
      problems.push({
        severity: 'WARNING',
        code: 'COMMENT_READ_AS_DATA',
        message,
        at,
        fix: [removeLine(at)],
      });
    } else if (content.startsWith(';')) {
      close(at);
    } else if (content.endsWith(';')) {
      const row = content.slice(0, -1);
      lines.push({ text: row, at });
      close(at);
      if (dialect === 'stream') continue;
      const message = 'A ";" closes a block only on a line of its own. The game will lose the next block.';
      const fix = [{ at, remove: 1, insert: [row, ';'] }];
      problems.push({ severity: 'ERROR', code: 'CAMERA_BLOCKS', message, at, fix });
    } else if (!/^[\s,]*$/.test(content)) {
      lines.push({ text, at });
    }
  }
  if (lines.length > 0) close(null);
  return blocks;
}

function readBlock(
  { lines, closeAt }: RawBlock,
  track: TrackName,
  dialect: CameraDialect,
  problems: SyntaxProblem[],
): CameraBlock {
  const [first] = lines;
  const declared = first && COUNT_LINE.exec(withoutComment(first.text))?.[1];
  const rowLines = declared ? lines.slice(1) : lines;
  const kind = keyKind(track, dialect);
  const rows = rowLines.flatMap(({ text, at }) => readRow(kind, text, at, problems) ?? []);

  const at = first?.at ?? closeAt ?? 0;
  const count = `${rowLines.length},`;
  // With a row unreadable or the file cut short, the right count is anyone's guess.
  const repairable = rows.length === rowLines.length && closeAt !== null && rows.length > 0;
  const reportCount = (cause: string): void => {
    const message = `The ${track} block ${cause}. The game goes by the count, and will lose keys or read the next block as keys.`;
    const fix = [declared ? replaceLine(at, count) : insertLines(at, [count])];
    problems.push({
      severity: 'ERROR',
      code: 'CAMERA_KEY_COUNT',
      message,
      at,
      fix: repairable ? fix : undefined,
    });
  };
  if (!declared) reportCount('does not start with its number of keys');
  else if (Number(declared) !== rowLines.length)
    reportCount(`says ${declared} keys but has ${rowLines.length}`);
  else if (dialect === 'stream' && !first.text.includes(',')) reportCount('needs a comma after its count');

  return { rows, countAt: declared ? at : -1, lineCount: rowLines.length, end: (lines.at(-1)?.at ?? at) + 1 };
}

function endingProblems(file: TextFile, blocks: RawBlock[]): SyntaxProblem[] {
  const end = file.lines.length;
  const problem = { code: 'CAMERA_BLOCKS', at: Math.max(0, end - 1) } as const;
  const last = blocks[TRACK_NAMES.length - 1];
  if (!last) {
    const message = `The file has ${blocks.length} of its 4 blocks (FOV, roll, position, target). The game will read on into other data.`;
    return [{ ...problem, severity: 'ERROR', message }];
  }
  if (last.closeAt === null) {
    const message = 'The last block has no ";". The game will read on into other data.';
    return [{ ...problem, severity: 'ERROR', message, fix: [insertLines(end, [';', ';'])] }];
  }
  const [surplus] = blocks.slice(TRACK_NAMES.length).flatMap((block) => block.lines);
  if (surplus) {
    const message = 'The game reads nothing after the fourth block.';
    return [{ severity: 'WARNING', code: 'STRAY_TEXT', message, at: surplus.at }];
  }
  return [];
}
