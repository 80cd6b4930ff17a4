import { InputError } from '../../core/input-error.js';
import { int32At, latin1Text, uint16At, uint32At } from '../binary/bytes.js';
import { readName } from '../binary/names.js';

/** A stretch of code: from `start` up to `end`. */
export interface CodeBlock {
  start: number;
  end: number;
}

export interface ScriptLayout {
  /** San Andreas has six segments before its code; III and Vice City have three. */
  hasStreamedScripts: boolean;
  /** Model id -n in the code is entry n. */
  objectNames: string[];
  main: CodeBlock;
  missions: CodeBlock[];
}

const JUMP = [0x02, 0x00, 0x01];
const SEGMENT_HEADER = 8;
const OBJECT_NAME_WIDTH = 24;
const FOOTER_MARK = '__SBFTR\0';

function jumpAt(bytes: Uint8Array, at: number): number | null {
  const isJump =
    at + SEGMENT_HEADER <= bytes.length && JUMP.every((byte, index) => bytes[at + index] === byte);
  return isJump ? int32At(bytes, at + JUMP.length) : null;
}

/** Bare code may open with a jump too, but to a negative address. */
export function opensAsMainScript(head: Uint8Array): boolean {
  return (jumpAt(head, 0) ?? 0) > 0;
}

/** Sanny Builder appends variable names, and sometimes the source. */
export function endOfCode(bytes: Uint8Array): number {
  const mark = bytes.length - FOOTER_MARK.length;
  if (mark < 4 || latin1Text(bytes, mark) !== FOOTER_MARK) return bytes.length;
  return Math.min(uint32At(bytes, mark - 4), bytes.length);
}

function damaged(at: number, problem: string): InputError {
  return new InputError('SCRIPT_DAMAGED', `The script is damaged at byte ${at}: ${problem}.`);
}

/** Each segment's payload. The code may open with jumps of its own, so this can find more than there are. */
function segmentsOf(bytes: Uint8Array): CodeBlock[] {
  const segments: CodeBlock[] = [];
  for (let at = 0; segments.length < 6;) {
    const end = jumpAt(bytes, at);
    if (end === null || end < at + SEGMENT_HEADER || end > bytes.length) {
      if (segments.length >= 3) break;
      throw damaged(
        at,
        end === null
          ? 'a segment of the header should start here'
          : `its header jumps to ${end}, which is backwards or outside the file`,
      );
    }
    segments.push({ start: at + SEGMENT_HEADER, end });
    at = end;
  }
  return segments;
}

function offsetsIn(
  { start, end }: CodeBlock,
  header: number,
  count: number,
  width: number,
  items: string,
): number[] {
  if (start + header + count * width > end) throw damaged(start, `its segment cannot hold ${count} ${items}`);
  return Array.from({ length: count }, (_, index) => start + header + index * width);
}

/** Reads the header of a `main.scm` of III, Vice City or San Andreas. */
export function readScriptLayout(bytes: Uint8Array): ScriptLayout {
  const segments = segmentsOf(bytes);
  const [, objects, table] = segments as [CodeBlock, CodeBlock, CodeBlock];
  const hasStreamedScripts = segments.length === 6;
  const codeEnd = endOfCode(bytes);
  const main = { start: (segments[5] ?? table).end, end: uint32At(bytes, table.start) };
  const starts = offsetsIn(
    table,
    hasStreamedScripts ? 16 : 12,
    uint16At(bytes, table.start + 8),
    4,
    'missions',
  ).map((at) => uint32At(bytes, at));
  const stray = [main.end, ...starts].find((start) => start < main.start || start > codeEnd);
  if (stray !== undefined)
    throw damaged(
      table.start,
      `it places code at byte ${stray}, and the code lies from ${main.start} to ${codeEnd}`,
    );

  const sorted = [...new Set(starts)].sort((a, b) => a - b);
  const ends = new Map(sorted.map((start, index) => [start, sorted[index + 1] ?? codeEnd]));
  return {
    hasStreamedScripts,
    objectNames: offsetsIn(objects, 4, uint32At(bytes, objects.start), OBJECT_NAME_WIDTH, 'model names').map(
      (at) => readName(bytes, at, OBJECT_NAME_WIDTH),
    ),
    main,
    missions: starts.map((start) => ({ start, end: ends.get(start) ?? codeEnd })),
  };
}
