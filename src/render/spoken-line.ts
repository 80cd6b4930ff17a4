/** A subtitle in one language. */
export interface SpokenLine {
  sceneTimeMs: number;
  durationMs: number;
  key: string;
  /** Null when the catalog does not have its words. */
  text: string | null;
}

/** Files need not list subtitles in the order that they are heard. */
export function inSpokenOrder<Line extends { sceneTimeMs: number }>(lines: readonly Line[]): Line[] {
  return lines.toSorted((a, b) => a.sceneTimeMs - b.sceneTimeMs);
}
