import { LIMITS } from '../../core/limits.js';
import { readRow } from '../records/read-row.js';
import { type Block, type BlockSyntax, openBlock, type Scope } from '../records/scope.js';
import { insertLines, removeLine, replaceLine } from '../text/patch.js';
import {
  encodingProblems,
  isComment,
  type SyntaxProblem,
  type TextDocument,
  withoutComment,
} from '../text/problem.js';
import { readTextFile, type TextFile } from '../text/text-file.js';
import { CLASSIC, CLASSIC_KINDS, type ClassicKind } from './records.js';

/** The `.cut` of San Andreas, Liberty City Stories and Vice City Stories. */
export interface ClassicCut extends TextDocument, Scope {
  /** Comments in the cast that are long enough for the game to make an object of them. */
  castComments: CastComment[];
  /** It is in a form of the Stories games that is read, and never written. */
  isReadOnly?: boolean;
}

export interface CastComment {
  at: number;
  /** It is a cast row with a comment mark in front, so the rows that refer to later members count it. */
  isRow: boolean;
}

interface OpenSection {
  block: Block;
  kind: ClassicKind;
  /** False when the game does not recognise the heading, and so passes over the rows. */
  readByGame: boolean;
}

const END = 'end';
const KIND_BY_TAG = new Map(CLASSIC_KINDS.map((kind) => [kind.tag, kind]));
const SYNTAX: BlockSyntax = { opening: (tag) => tag, closing: () => END, kinds: CLASSIC_KINDS };

const isLongComment = (text: string): boolean =>
  isComment(text) && text.split(/[ ,]/).filter(Boolean).length > 2;

/** Whether a line of the cast is a row with a comment mark in front. */
export function isCommentedOutRow(text: string): boolean {
  return isLongComment(text) && /^[\s#/;]+\d+\s*,/.test(text);
}

/** Whether the game crashes on meeting `text` as a row of the open section. */
function crashesGame({ kind, readByGame }: OpenSection, text: string): boolean {
  const tokens = text.split(kind === CLASSIC.peffect ? ',' : /[ ,]/).filter(Boolean);
  return readByGame && tokens.length < (kind.crashesBelowTokens ?? 0);
}

function takenAsData(
  section: OpenSection,
  text: string,
  cause: string,
): Pick<SyntaxProblem, 'severity' | 'message'> {
  return crashesGame(section, text)
    ? { severity: 'ERROR', message: `${cause} The game takes it as a ${section.kind.noun} and crashes.` }
    : { severity: 'WARNING', message: `${cause} The game takes it as a row of "${section.kind.tag}".` };
}

/**
 * file    = (section | ignored line)*
 * section = keyword row* "end"
 */
export function readClassicCut(bytes: Uint8Array): ClassicCut {
  return parseClassicCut(readTextFile(bytes, LIMITS.cutLines));
}

export function parseClassicCut(file: TextFile): ClassicCut {
  const castComments: CastComment[] = [];
  const problems = encodingProblems(file, 'The game will not recognise the first section.');
  const blocks: Block[] = [];
  let section: OpenSection | null = null;

  for (const [at, { text }] of file.lines.entries()) {
    if (text === '') continue;
    const word = withoutComment(text).trim().toLowerCase();
    const kind = KIND_BY_TAG.get(word);
    const fix = [replaceLine(at, word)];

    if (kind) {
      if (section?.readByGame) {
        const cause = `"${section.kind.tag}" has no "end" before this heading.`;
        const closing = [insertLines(section.block.close, [END])];
        problems.push({ ...takenAsData(section, text, cause), code: 'UNCLOSED_BLOCK', at, fix: closing });
      }
      const heeded = kind !== CLASSIC.motion;
      if (heeded && text !== word) {
        const message = `The game knows "${word}" only in lower case and alone on its line. It will skip this section.`;
        problems.push({ severity: 'WARNING', code: 'MISREAD_KEYWORD', message, at, fix });
      }
      section = { block: openBlock(word, kind, at), kind, readByGame: heeded && text === word };
      blocks.push(section.block);
    } else if (!section) {
      if (word !== '' && word !== END && !isComment(text)) problems.push(strayText(at));
    } else if (word === END) {
      if (text !== END && section.kind !== CLASSIC.motion) {
        const cause = 'Only "end" in lower case and alone on its line closes a section.';
        problems.push({ ...takenAsData(section, text, cause), code: 'MISREAD_KEYWORD', at, fix });
      }
      Object.assign(section.block, { close: at, closed: true });
      section = null;
    } else {
      const makesObject = section.kind === CLASSIC.model && isLongComment(text);
      if (makesObject) castComments.push({ at, isRow: isCommentedOutRow(text) });
      readSectionLine(section, text, at, problems, makesObject);
    }
  }
  if (section?.readByGame) {
    const { block } = section;
    const message = `"${block.tag}" has no "end", so the file may have been cut off. The game takes the rows that are there.`;
    problems.push({
      severity: 'WARNING',
      code: 'UNCLOSED_BLOCK',
      message,
      at: block.open,
      fix: [insertLines(block.close, [END])],
    });
  }
  return { file, problems, castComments, blocks, start: 0, syntax: SYNTAX };
}

function readSectionLine(
  section: OpenSection,
  text: string,
  at: number,
  problems: SyntaxProblem[],
  makesObject: boolean,
): void {
  const { block, kind } = section;
  block.close = at + 1;
  if (text.trim() === '' || isComment(text)) {
    if (kind === CLASSIC.motion || kind === CLASSIC.info) return;
    const effect = takenAsData(section, text, 'A section cannot hold a comment or a line of spaces.');
    // Taking an object out renumbers those after it, which is more than a patch of this line.
    problems.push({
      ...effect,
      code: 'COMMENT_READ_AS_DATA',
      at,
      fix: makesObject ? undefined : [removeLine(at)],
    });
  } else if (kind === CLASSIC.motion) {
    block.rows.push({ at, values: { text: text.trim() } });
  } else if (kind === CLASSIC.info && !/^\s*offset/i.test(text)) {
    problems.push(strayText(at));
  } else {
    const row = readRow(kind, text, at, problems);
    if (row) block.rows.push(row);
    if (row && kind === CLASSIC.model && !/^[\s,]*[+-]?\d+[\s,]/.test(text)) {
      const message = `This row does not start with a number. The game discards its first field, and takes "${String(row.values.model)}" for the model.`;
      problems.push({ severity: 'WARNING', code: 'MISREAD_ROW', message, at });
    }
  }
}

function strayText(at: number): SyntaxProblem {
  const message = 'This line is not in any known section, so the game skips it.';
  return { severity: 'WARNING', code: 'STRAY_TEXT', message, at };
}
