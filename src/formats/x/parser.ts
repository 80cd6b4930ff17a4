import { childrenOf, type ObjectHead, type Reference } from './children.js';
import type { Span, XAnimation, XAttachment, XFrame, XLayout, XSet } from './document.js';
import { readKeyBlock } from './key-block.js';
import { refuseTooManyObjects } from './limits.js';
import { Links } from './links.js';
import { quote } from './names.js';
import type { Scanner } from './scanner.js';

/** Reads what the parser would skip. `frame` is the one that the child lies in. */
export interface OtherObjects {
  read(child: ObjectHead | Reference, frame: number | null): void;
}

/** Walks a body once, reading frames, rates and animation, and skipping all else by its braces. */
export class Parser {
  readonly frames: XFrame[] = [];
  readonly sets: XSet[] = [];
  readonly declaredRates: number[] = [];
  readonly layout: XLayout = {
    rates: [],
    compressedSets: [],
    firstObject: null,
    hasRateTemplate: false,
    objectCount: 0,
  };
  private readonly links = new Links();
  private rate: number | null = null;

  constructor(
    private readonly scanner: Scanner,
    private readonly others?: OtherObjects,
  ) {}

  /** file = (template | object)* */
  readFile(): void {
    for (const child of this.children(0)) {
      if (child.form === 'reference') continue;
      this.noteLayout(child);
      this.readObject(child, null);
    }
    this.links.resolve(this.scanner);
  }

  private noteLayout({ type, name, typeSpan }: ObjectHead): void {
    if (this.layout.firstObject !== null || type === 'header') return;
    if (type !== 'template') this.layout.firstObject = typeSpan.start;
    else if (name?.toLowerCase() === 'animtickspersecond') this.layout.hasRateTemplate = true;
  }

  private readObject(head: ObjectHead, parent: number | null): void {
    switch (head.type) {
      case 'frame':
        return this.readFrame(head, parent);
      case 'animationset':
        return this.readSet(head, parent);
      case 'animation':
        return this.links.addLooseAnimation(head, this.readAnimation(head, parent, []));
      case 'animtickspersecond':
        return this.readRate(head);
      case 'compressedanimationset':
        return this.skipCompressedSet(head);
      default:
        return this.others ? this.others.read(head, parent) : this.scanner.skipObject(head.depth);
    }
  }

  private readFrame(head: ObjectHead, parent: number | null): void {
    const index = this.frames.push({ name: head.name, parent }) - 1;
    this.links.addFrame(head);
    for (const child of this.children(head.depth)) {
      if (child.form === 'object') this.readObject(child, index);
      else this.others?.read(child, index);
    }
  }

  /** AnimationSet content = (Animation | reference to an Animation)* "}" */
  private readSet(head: ObjectHead, parent: number | null): void {
    const animations: XAnimation[] = [];
    const inlineFrames: Span[] = [];
    const attachments: XAttachment[] = [];
    const objectsBefore = this.layout.objectCount - 1;
    for (const child of this.children(head.depth)) {
      if (child.form === 'reference') this.links.addMember(child, animations);
      else if (child.type === 'animation') animations.push(this.readAnimation(child, parent, inlineFrames));
      else if (child.type === 'animtickspersecond')
        attachments.push(this.attach(child, () => this.readRate(child)));
      else attachments.push(this.attach(child));
    }
    const { name, nameSpan } = head;
    const span = { start: head.typeSpan.start, end: this.scanner.endOfObject() };
    this.sets.push({
      name,
      ticksPerSecond: this.rate,
      objectCount: this.layout.objectCount - objectsBefore,
      animations,
      span,
      nameSpan,
      inlineFrames,
      attachments,
    });
  }

  /** Animation content = (reference | Frame | AnimationKey | AnimationOptions)* "}", in any order */
  private readAnimation(head: ObjectHead, parent: number | null, inlineFrames: Span[]): XAnimation {
    const animation: XAnimation = { bone: null, blocks: [], target: null, attachments: [] };
    for (const child of this.children(head.depth)) {
      if (child.form === 'reference') {
        if (animation.target) continue;
        animation.target = { form: 'reference', span: child.span };
        this.links.addTarget(child, animation);
      } else if (child.type === 'animationkey') {
        animation.blocks.push(readKeyBlock(this.scanner));
      } else if (child.type === 'frame' && child.name !== null) {
        this.readInlineFrame(child, parent);
        inlineFrames.push({ start: child.typeSpan.start, end: this.scanner.offset });
        if (animation.target) continue;
        animation.target = { form: 'name', span: child.nameSpan };
        animation.bone = child.name;
      } else animation.attachments.push(this.attach(child));
    }
    return animation;
  }

  /** Edits replace sets whole, which they could not do if one lay inside another. */
  private readInlineFrame(head: ObjectHead, parent: number | null): void {
    const countSets = (): number => this.sets.length + this.layout.compressedSets.length;
    const setsBefore = countSets();
    this.readFrame(head, parent);
    if (countSets() === setsBefore) return;
    throw this.scanner.error('X_SYNTAX', 'An animation set lies inside this Animation.', head.typeSpan.start);
  }

  private readRate(head: ObjectHead): void {
    const rate = this.scanner.readDword('a tick rate');
    this.declaredRates.push(rate);
    this.layout.rates.push(this.scanner.span());
    if (rate === 0)
      this.scanner.warn('X_ZERO_RATE', 'A rate of 0 ticks a second means nothing, and is ignored.');
    else this.adoptRate(rate);
    this.scanner.skipObject(head.depth);
  }

  private adoptRate(rate: number): void {
    if (this.rate === null) {
      for (const set of this.sets) set.ticksPerSecond = rate;
    } else if (this.rate !== rate) {
      const message = `The rate changes from ${this.rate} to ${rate}. Some loaders apply the last rate to every set.`;
      this.scanner.warn('X_MIXED_RATES', message);
    }
    this.rate = rate;
  }

  private skipCompressedSet({ name, typeSpan, depth }: ObjectHead): void {
    this.scanner.warn(
      'X_COMPRESSED_SET',
      `The CompressedAnimationSet ${quote(name)} is kept, but cannot be read.`,
    );
    this.scanner.skipObject(depth);
    this.layout.compressedSets.push({ start: typeSpan.start, end: this.scanner.endOfObject() });
  }

  private attach(head: ObjectHead, read = (): void => this.scanner.skipObject(head.depth)): XAttachment {
    const start = this.scanner.offset;
    read();
    return { type: head.typeSpan, content: { start, end: this.scanner.offset } };
  }

  private *children(depth: number): Generator<ObjectHead | Reference> {
    for (const child of childrenOf(this.scanner, depth)) {
      refuseTooManyObjects(++this.layout.objectCount);
      yield child;
    }
  }
}
