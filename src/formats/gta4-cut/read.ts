import { LIMITS } from '../../core/limits.js';
import { readRow } from '../records/read-row.js';
import { type Block, openBlock } from '../records/scope.js';
import { insertLines, type LinePatch, removeLine, replaceLine } from '../text/patch.js';
import {
  encodingProblems,
  isComment,
  lineEndProblems,
  type SyntaxProblem,
  withoutComment,
} from '../text/problem.js';
import { readTextFile } from '../text/text-file.js';
import {
  GTA4_SYNTAX,
  type Gta4Cut,
  type Part,
  type Section,
  SECTION_END,
  SECTION_START,
} from './document.js';
import { GTA4, GTA4_KINDS } from './records.js';
import { withoutFill } from './stale-tail.js';

const TAG = /^\[\s*(?:(\/)\s*)?([A-Za-z_]\w{0,63})\s*\]?$/;
const KIND_BY_TAG = new Map(GTA4_KINDS.map((kind) => [kind.tag, kind]));
const MAY_MISREAD = 'It is not known whether the game copes with that.';

/**
 * file    = part+
 * part    = [CUTSCENE_HEADER] block, then (block | section)*
 * section = [SECTION_START] block* [SECTION_END]
 * block   = [NAME] row* [/NAME]
 */
export function readGta4Cut(bytes: Uint8Array): Gta4Cut {
  const whole = readTextFile(bytes, LIMITS.cutLines);
  const reader = new Reader(encodingProblems(whole, 'The game is likely to miss the first tag.'));
  const file = withoutFill(whole, reader.problems);
  reader.problems.push(...lineEndProblems(file, 'The game is likely to read this line and the next as one.'));
  file.lines.forEach(({ text }, at) => reader.readLine(text, at));
  reader.finish(file.lines.length);
  return { file, problems: reader.problems, parts: reader.parts };
}

// Defects of structure are warnings, because the game's own files have them.
class Reader {
  readonly parts: Part[] = [];
  private section: Section | null = null;
  private block: Block | null = null;

  constructor(readonly problems: SyntaxProblem[]) {}

  readLine(text: string, at: number): void {
    const content = withoutComment(text).trim();
    if (content === '') return;
    const [, slash, spelled] = TAG.exec(content) ?? [];
    if (spelled === undefined) return this.readData(text, at);

    const tag = spelled.toUpperCase().replace(/^FLAG$/, GTA4.flags.tag);
    if (slash) return this.closeBlock(content, at);
    if (content !== `[${tag}]`) {
      const message = `The game's files spell this tag [${tag}]. ${MAY_MISREAD}`;
      this.warn('MISREAD_KEYWORD', message, at, replaceLine(at, `[${tag}]`));
    }
    this.abandonBlock();
    if (tag === SECTION_START) this.openSection(at);
    else if (tag === SECTION_END) this.closeSection(at);
    else this.openBlock(tag, at);
  }

  finish(end: number): void {
    this.abandonBlock();
    this.abandonSection(end);
    const last = this.parts.at(-1);
    if (last) last.end = end;
  }

  private readData(text: string, at: number): void {
    const { block } = this;
    if (!block) {
      if (!isComment(text))
        this.warn(
          'STRAY_TEXT',
          'This line is outside every block. It is kept in the file, but is not read.',
          at,
        );
      return;
    }
    block.close = at + 1;
    if (isComment(text)) {
      const message = 'The format has no comments. The game is likely to take this line as a row.';
      return this.warn('COMMENT_READ_AS_DATA', message, at, removeLine(at));
    }
    const row = block.kind
      ? readRow(block.kind, text, at, this.problems)
      : { at, values: { text: text.trim() } };
    if (row) block.rows.push(row);
  }

  private openBlock(tag: string, at: number): void {
    const kind = KIND_BY_TAG.get(tag) ?? null;
    const begun = this.parts.at(-1);
    const isWhole = begun?.sections.length || begun?.blocks.some((block) => block.kind === GTA4.header);
    if (kind === GTA4.header && isWhole) {
      this.abandonSection(at);
      this.openPart(at);
    }
    this.block = openBlock(tag, kind, at);
    (this.section ?? this.currentPart(at)).blocks.push(this.block);

    if (!kind) this.warn('UNKNOWN_TAG', `[${tag}] is not a tag that we know. It is kept as it is.`, at);
    else if (kind.level === (this.section ? 'part' : 'section')) {
      const place = this.section ? 'outside the sections' : 'inside a section';
      this.warn('MISPLACED_BLOCK', `The game's files put [${tag}] ${place}. ${MAY_MISREAD}`, at);
    }
  }

  private closeBlock(content: string, at: number): void {
    const { block } = this;
    if (!block) return this.warn('STRAY_TEXT', `${content} closes nothing.`, at, removeLine(at));
    const expected = GTA4_SYNTAX.closing(block.tag);
    if (content !== expected) {
      const message = `[${block.tag}] is closed by ${content}, not by ${expected}.`;
      this.warn('MISREAD_KEYWORD', message, at, replaceLine(at, expected));
    }
    Object.assign(block, { close: at, closed: true });
    this.block = null;
  }

  private abandonBlock(): void {
    if (!this.block) return;
    const { tag, open, close } = this.block;
    this.warn('UNCLOSED_BLOCK', `[${tag}] is never closed.`, open, insertLines(close, [`[/${tag}]`]));
    this.block = null;
  }

  private openSection(at: number): void {
    this.abandonSection(at);
    this.section = { blocks: [], open: at, start: at + 1, end: at + 1, syntax: GTA4_SYNTAX };
    this.currentPart(at).sections.push(this.section);
  }

  private closeSection(at: number): void {
    if (this.section) this.section.end = at + 1;
    else this.warn('STRAY_TEXT', `[${SECTION_END}] closes nothing.`, at);
    this.section = null;
  }

  private abandonSection(end: number): void {
    if (!this.section) return;
    const message = `This section has no [${SECTION_END}]. ${MAY_MISREAD}`;
    this.warn('UNCLOSED_BLOCK', message, this.section.open, insertLines(end, [`[${SECTION_END}]`]));
    this.section.end = end;
    this.section = null;
  }

  private currentPart(at: number): Part {
    return this.parts.at(-1) ?? this.openPart(at);
  }

  private openPart(at: number): Part {
    const previous = this.parts.at(-1);
    if (previous) previous.end = at;
    const part = { blocks: [], sections: [], open: at, start: at, end: at, syntax: GTA4_SYNTAX };
    this.parts.push(part);
    return part;
  }

  private warn(code: SyntaxProblem['code'], message: string, at: number, fix?: LinePatch): void {
    this.problems.push({ severity: 'WARNING', code, message, at, fix: fix && [fix] });
  }
}
