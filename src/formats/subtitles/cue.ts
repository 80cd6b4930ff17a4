import { InputError } from '../../core/input-error.js';

export interface Cue {
  startMs: number;
  endMs: number;
  /** With real line breaks, and no markup of the file's format. */
  text: string;
  /** What the format lets a cue carry unseen: WebVTT's identifier, or the effect of ASS. */
  label?: string;
}

/** A cue at a line of its file. Reading it throws if it is a bad one, which leaves the others readable. */
export interface FoundCue {
  line: number;
  read(): Cue;
}

/** Invisible. It breaks up what a player would take for markup, where a format has no escape. */
export const WORD_JOINER = '\u2060';

export function refuseFormatting(tag: string): never {
  throw new InputError('BAD_ROW', `The game cannot show formatting such as ${tag}. Take it out.`);
}
