// Whether a player can read a subtitle before it goes.

/** Subtitlers allow 17 to 20. The games' own lines are brisk, so only what is well past that is told. */
const MOST_CHARACTERS_A_SECOND = 25;

export interface ShownLine {
  startMs: number;
  durationMs: number;
  /** Of the next subtitle, which replaces this one. */
  nextStartMs?: number;
}

export interface ReadingFault {
  code: 'LINE_TOO_FAST' | 'LINE_OVERLAP';
  /** Completes a sentence that starts with the line's name. */
  fault: string;
}

export function overlapOf({ startMs, durationMs, nextStartMs = Infinity }: ShownLine): ReadingFault[] {
  const overlapMs = Math.round(startMs + durationMs - nextStartMs);
  const fault = `overlaps the next line by ${overlapMs} ms, so the game cuts it short.`;
  return overlapMs > 0 ? [{ code: 'LINE_OVERLAP', fault }] : [];
}

export function hurryOf(
  { startMs, durationMs, nextStartMs = Infinity }: ShownLine,
  words: string,
): ReadingFault[] {
  const characters = [
    ...words
      .replace(/~[^~\s]*~|\n/g, '')
      .replace(/\\u\{\w+\}/g, '?')
      .trim(),
  ].length;
  const shownMs = Math.round(Math.min(durationMs, nextStartMs - startMs));
  const neededMs = Math.ceil((characters * 1000) / MOST_CHARACTERS_A_SECOND);
  const fault = `is too fast to read: ${characters} characters need ${neededMs} ms, and it shows for ${shownMs}.`;
  return shownMs < neededMs ? [{ code: 'LINE_TOO_FAST', fault }] : [];
}
