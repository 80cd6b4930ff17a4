/** A subtitle in one language. */
export interface SpokenLine {
  sceneTimeMs: number;
  durationMs: number;
  key: string;
  /** Null when the catalog does not have its words. */
  text: string | null;
  speaker?: string | null;
  /** Only where it has no speaker. */
  speakerGuess?: { speaker: string } | null;
}

export const GUESS = '(guess)';
export const GUESSED_SPEAKERS = `A speaker marked ${GUESS} is the one whose jaw moves most during the line.`;

/** Files need not list subtitles in the order that they are heard. */
export function inSpokenOrder<Line extends { sceneTimeMs: number }>(lines: readonly Line[]): Line[] {
  return lines.toSorted((a, b) => a.sceneTimeMs - b.sceneTimeMs);
}

/** In that order, and for as long as each stays: the game shows one line at a time, so the next one ends it. */
export function asShown<Line extends { sceneTimeMs: number; durationMs: number }>(
  lines: readonly Line[],
): Line[] {
  return inSpokenOrder(lines).map((line, index, spoken) => {
    const replacedMs = spoken[index + 1]?.sceneTimeMs ?? Infinity;
    return { ...line, durationMs: Math.min(line.durationMs, replacedMs - line.sceneTimeMs) };
  });
}

/** What stands for a line on a picture. With no words in the language, that is its key, and never another language's. */
export const captionOf = ({ text, key }: Pick<SpokenLine, 'text' | 'key'>): string => text ?? `[${key}]`;

/** The line that the game would show: the last to have started, while it lasts. */
export function captionAt(lines: readonly SpokenLine[], timeMs: number): string {
  const line = inSpokenOrder(lines).findLast(({ sceneTimeMs }) => Math.round(sceneTimeMs) <= timeMs);
  return line && timeMs < line.sceneTimeMs + line.durationMs ? captionOf(line) : '';
}
