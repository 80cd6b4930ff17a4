import type { Diagnostic } from '../../core/diagnostic.js';
import { asTyped } from '../../formats/sheet/words.js';

export type Side = 'A' | 'B';

export interface Three<T> {
  base: T;
  a: T;
  b: T;
}

/** What one thing is on each side. At least one has it. */
export type Versions<T> = Three<T | undefined>;

export function anyOf<T>({ base, a, b }: Versions<T>): T {
  return (base ?? a ?? b) as T;
}

/** What each side has. Null stands for "not there". */
export interface Shown extends Three<string | null> {
  /** For a line's words or its subtitle: the same for a reader who knows the game and not its files. */
  inWords?: Three<string | null> & { subtitleKey: string | null };
}

/** A string's three versions, from their raw form. */
export function shownWords(raw: Three<string | null>): Shown {
  return { ...raw, inWords: { ...mapThree(raw, (own) => own && asTyped(own)), subtitleKey: null } };
}

/** One thing that both sides changed, each in its own way. */
export interface Conflict extends Shown {
  /** The same in every merge of the same two, so that a choice can name it. */
  id: string;
  /** A scene or a file. */
  within: string;
  subject: string;
  /** The side that was taken, if one was chosen. */
  choice?: Side;
}

export function mapThree<T, U>(
  { base, a, b }: Three<T>,
  map: (value: T, side: keyof Three<T>) => U,
): Three<U> {
  return { base: map(base, 'base'), a: map(a, 'a'), b: map(b, 'b') };
}

/** The side that changed, if only one did or both agree. */
export function onlyChange<T>(
  { base, a, b }: Three<T>,
  same: (x: T, y: T) => boolean,
): { value: T } | undefined {
  if (same(base, b) || same(a, b)) return { value: a };
  return same(base, a) ? { value: b } : undefined;
}

/** For what is no part of the meaning, such as spelling: the side that changed it, and A if both did. */
export function eitherChange<T>({ base, a, b }: Three<T>): T {
  return a === base ? b : a;
}

/** All three, if all three are there. */
export function whole<T>({ base, a, b }: Three<T | undefined>): Three<T> | undefined {
  return base && a && b ? { base, a, b } : undefined;
}

/** Gathers the conflicts of one merge, and settles those for which there is a choice. */
export class Merger {
  readonly conflicts: Conflict[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly ids = new Set<string>();
  /** The scene or file being merged. */
  within = '';

  constructor(private readonly choose: (id: string) => Side | undefined = () => undefined) {}

  /** With no choice it goes on with A, so that every conflict is found. */
  conflict(subject: string, shown: Shown): 'a' | 'b' {
    const { within } = this;
    let id = `${within}: ${subject}`;
    for (let number = 2; this.ids.has(id); number++) id = `${within}: ${subject} (${number})`;
    this.ids.add(id);
    const choice = this.choose(id);
    this.conflicts.push({ id, within, subject, ...shown, choice });
    return choice === 'B' ? 'b' : 'a';
  }

  /** Undefined is a side that lacks it. Two values are the same if they show the same, unless `same` says. */
  settle<T>(
    subject: string,
    sides: Three<T | undefined>,
    show: (value: T) => string,
    same = (x: T, y: T) => show(x) === show(y),
  ): T | undefined {
    const clear = onlyChange(sides, (x, y) => (x === undefined || y === undefined ? x === y : same(x, y)));
    return clear
      ? clear.value
      : sides[
          this.conflict(
            subject,
            mapThree(sides, (value) => (value === undefined ? null : show(value))),
          )
        ];
  }
}
