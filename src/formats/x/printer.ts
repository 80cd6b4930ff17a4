import type { XKeyBlock } from './document.js';

/** Spells the parts of the grammar in one encoding. `depth` is 0 at the top level. */
export interface Printer {
  /** Goes between two objects. */
  readonly gap: Buffer;
  word(text: string): Buffer;
  /** Words with what must part them. */
  phrase(...words: Buffer[]): Buffer;
  /** `head` is a type, and perhaps a name. */
  object(head: Buffer, children: readonly Buffer[], depth: number): Buffer;
  /** An object whose `content`, closing brace included, is copied from the file. */
  copy(type: Buffer, content: Buffer): Buffer;
  reference(name: Buffer): Buffer;
  /** The block must hold a key, since loaders disagree on how an empty one is spelled. */
  keyBlock(block: XKeyBlock, depth: number): Buffer;
  /** No key with that many values prints shorter. */
  leastKeyBytes(width: number): number;
  /** Takes the place of another whole number. */
  dword(value: number): Buffer;
  rate(ticksPerSecond: number): Buffer;
  rateTemplate(): Buffer;
}

export const RATE_TYPE = 'AnimTicksPerSecond';
export const RATE_GUID = '9e415a43-7ba6-4a73-8743-b73d47e88476';
