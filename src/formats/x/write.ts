import { BinaryPrinter } from './binary-printer.js';
import { pack } from './container.js';
import {
  isText,
  type Span,
  type XAnimation,
  type XAttachment,
  type XDocument,
  type XSet,
} from './document.js';
import { refuseOversizeOutput } from './limits.js';
import type { Zlib } from './mszip.js';
import type { Printer } from './printer.js';
import { TextPrinter } from './text-printer.js';

/** Puts `pieces` in the place of `span`. */
export interface Splice {
  span: Span;
  pieces: readonly Uint8Array[];
}

/** A set to be printed. Its spans point into the document that the writer was made for. */
export interface NewSet extends Pick<XSet, 'animations' | 'attachments'> {
  name: string;
}

/** Describes changes to one document as splices, in its own encoding, and applies them. */
export class XWriter {
  private readonly printer: Printer;
  private printedBytes = 0;

  constructor(private readonly document: XDocument) {
    const { body, floatBits } = document;
    const usesCrLf = body[body.indexOf(0x0a) - 1] === 0x0d;
    this.printer = isText(document)
      ? new TextPrinter(usesCrLf ? '\r\n' : '\n')
      : new BinaryPrinter(floatBits / 8);
  }

  /** The whole file. Every byte of the body that no splice covers is copied. Splices must not overlap. */
  write(splices: readonly Splice[], zlib: Zlib): Uint8Array {
    const { body } = this.document;
    let copied = 0;
    const pieces = splices
      .toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end)
      .flatMap((splice) => {
        const before = body.subarray(copied, splice.span.start);
        copied = splice.span.end;
        return [before, ...splice.pieces];
      });
    return pack(this.document, [...pieces, body.subarray(copied)], zlib);
  }

  /** Frames defined inside the set stay behind, since other sets may refer to them. */
  removeSet({ span, inlineFrames }: XSet): Splice {
    return { span, pieces: inlineFrames.flatMap((frame) => [this.bytesOf(frame), this.printer.gap]) };
  }

  /** Adds sets where `after` ends, whether or not another splice removes it. */
  addSets(after: XSet, sets: Iterable<NewSet>, { isRemoved }: { isRemoved: boolean }): Splice {
    const pieces: Uint8Array[] = [];
    for (const set of sets) pieces.push(this.printer.gap, this.printSet(set));
    return {
      span: { start: after.span.end, end: after.span.end },
      pieces: isRemoved ? pieces.slice(1) : pieces,
    };
  }

  renameSet({ nameSpan }: XSet, name: string): Splice {
    const word = this.printer.word(name);
    const followsType = nameSpan.start === nameSpan.end;
    return { span: nameSpan, pieces: [followsType ? this.printer.phrase(new Uint8Array(0), word) : word] };
  }

  /** Changes every declared rate, or declares one ahead of the first object, where it holds for all sets. */
  setRate(ticksPerSecond: number): Splice[] {
    const { printer } = this;
    const { rates, firstObject, hasRateTemplate } = this.document.layout;
    if (rates.length > 0) return rates.map((span) => ({ span, pieces: [printer.dword(ticksPerSecond)] }));

    const start = firstObject ?? this.document.body.length;
    const objects = [...(hasRateTemplate ? [] : [printer.rateTemplate()]), printer.rate(ticksPerSecond)];
    const pieces = objects.flatMap((object) => [object, printer.gap]);
    // The file may end in a comment, and assimp skips what shares a line with the header.
    const startsLine = this.document.body[start - 1] === 0x0a;
    return [{ span: { start, end: start }, pieces: startsLine ? pieces : [printer.gap, ...pieces] }];
  }

  leastKeyBytes(width: number): number {
    return this.printer.leastKeyBytes(width);
  }

  private printSet({ name, animations, attachments }: NewSet): Uint8Array {
    const { printer } = this;
    const children = [...this.copy(attachments), ...animations.map((each) => this.printAnimation(each))];
    return printer.object(printer.phrase(printer.word('AnimationSet'), printer.word(name)), children, 0);
  }

  /** The reference goes first, because Blitz3D ignores keys that come before it. */
  private printAnimation({ target, blocks, attachments }: XAnimation): Uint8Array {
    const { printer } = this;
    const reference = target ? [this.printTarget(target)] : [];
    const keys = blocks.map((block) => this.counted(printer.keyBlock(block, 2)));
    return printer.object(printer.word('Animation'), [...reference, ...this.copy(attachments), ...keys], 1);
  }

  private printTarget({ form, span }: NonNullable<XAnimation['target']>): Uint8Array {
    return this.counted(form === 'name' ? this.printer.reference(this.bytesOf(span)) : this.bytesOf(span));
  }

  private copy(attachments: readonly XAttachment[]): Uint8Array[] {
    return attachments.map(({ type, content }) =>
      this.counted(this.printer.copy(this.bytesOf(type), this.bytesOf(content))),
    );
  }

  /** Stops a file that outgrows the limit while it is being printed, not after. */
  private counted(printed: Uint8Array): Uint8Array {
    refuseOversizeOutput((this.printedBytes += printed.length));
    return printed;
  }

  private bytesOf({ start, end }: Span): Uint8Array {
    return this.document.body.subarray(start, end);
  }
}
