import type { Diagnostic } from '../../core/diagnostic.js';

export type XEncoding = 'txt' | 'bin' | 'tzip' | 'bzip';
export type XKeyKind = 'ROTATION' | 'SCALE' | 'POSITION' | 'MATRIX';

/** Times, counts and rates are unsigned 32-bit numbers. */
export const MAX_DWORD = 0xffff_ffff;

/** Bytes of the body, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A file with its compression taken off. */
export interface XContainer {
  encoding: XEncoding;
  floatBits: 32 | 64;
  /** The 16-byte header, with the byte order mark before it if there is one. */
  header: Uint8Array;
  /** All that follows the header, inflated. Shares memory with the input when that is not compressed. */
  body: Uint8Array;
}

/** The animation in a .x file. All else stays unparsed in `body`, and edits copy it from there. */
export interface XDocument extends XContainer {
  /** The value of every AnimTicksPerSecond, in file order. */
  declaredRates: number[];
  /** In file order, so a parent comes before its children. */
  frames: XFrame[];
  sets: XSet[];
  diagnostics: Diagnostic[];
  layout: XLayout;
}

/** Where the things that edits touch lie in the body. */
export interface XLayout {
  /** The number inside each AnimTicksPerSecond. */
  rates: Span[];
  compressedSets: Span[];
  /** Start of the first object that is neither a template nor the old `Header`. */
  firstObject: number | null;
  /** Whether the AnimTicksPerSecond template is declared before that. */
  hasRateTemplate: boolean;
  /** Objects and references that the reader met, not counting those inside objects that it skipped. */
  objectCount: number;
}

export interface XFrame {
  name: string | null;
  /** An index into `frames`. */
  parent: number | null;
}

export interface XSet {
  name: string | null;
  /** The last rate declared before the set ends, else the first after it. */
  ticksPerSecond: number | null;
  animations: XAnimation[];
  span: Span;
  /** Empty, and just after the type, when the set has no name. */
  nameSpan: Span;
  /** Named Frames that its Animations define in place. They must outlive the set. */
  inlineFrames: Span[];
  /** Its share of the layout's `objectCount`. */
  objectCount: number;
  attachments: XAttachment[];
}

export interface XAnimation {
  bone: string | null;
  blocks: XKeyBlock[];
  /** A whole reference with its braces, or the name of a Frame defined in place. */
  target: { form: 'reference' | 'name'; span: Span } | null;
  attachments: XAttachment[];
}

/** A child that we carry along unread, such as AnimationOptions. Its name and GUID are left out, being unique. */
export interface XAttachment {
  type: Span;
  /** Ends with the closing brace. */
  content: Span;
}

export interface XKeyBlock {
  /** As written: both 3 and 4 mean a matrix. */
  keyType: number;
  kind: XKeyKind;
  /** Values per key. */
  width: number;
  /** In file order, which is not always ascending. */
  times: Uint32Array;
  /** Key after key, as stored: a rotation is w, x, y, z. A value that is not finite is read as 0. */
  values: Float64Array;
}

export function isText({ encoding }: Pick<XContainer, 'encoding'>): boolean {
  return encoding === 'txt' || encoding === 'tzip';
}
