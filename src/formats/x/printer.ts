import type { XKeyBlock } from './document.js';

/** Spells the parts of the grammar in one encoding. `depth` is 0 at the top level. */
export interface Printer {
  /** Goes between two objects. */
  readonly gap: Uint8Array;
  word(text: string): Uint8Array;
  /** Words with what must part them. */
  phrase(...words: Uint8Array[]): Uint8Array;
  /** `head` is a type, and perhaps a name. */
  object(head: Uint8Array, children: readonly Uint8Array[], depth: number): Uint8Array;
  /** An object whose `content`, closing brace included, is copied from the file. */
  copy(type: Uint8Array, content: Uint8Array): Uint8Array;
  reference(name: Uint8Array): Uint8Array;
  /** The block must hold a key, since loaders disagree on how an empty one is spelled. */
  keyBlock(block: XKeyBlock, depth: number): Uint8Array;
  /** No key with that many values prints shorter. */
  leastKeyBytes(width: number): number;
  /** Takes the place of another whole number. */
  dword(value: number): Uint8Array;
  rate(ticksPerSecond: number): Uint8Array;
  rateTemplate(): Uint8Array;
}

export const RATE_TYPE = 'AnimTicksPerSecond';
export const RATE_GUID = '9e415a43-7ba6-4a73-8743-b73d47e88476';
