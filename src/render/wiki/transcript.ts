import { GUESS, GUESSED_SPEAKERS, type SpokenLine } from '../spoken-line.js';
import { type Block, type Column, type Inline, linkTo, paragraphOf, tableOf } from './article.js';

export function speakerOf({ speaker, speakerGuess }: SpokenLine): Inline | null {
  if (speaker || !speakerGuess) return linkTo('character', speaker);
  return [{ kind: 'character', name: speakerGuess.speaker }, ` ${GUESS}`];
}

/** A table of lines, which a style may print as speeches instead. */
export function transcriptOf<Line extends SpokenLine & { scene?: string }>(
  lines: readonly Line[],
  columns: Column<Line>[],
): Block[] {
  const speeches = lines.map((line) => ({
    scene: line.scene,
    speaker: speakerOf(line),
    text: line.text ?? line.key,
  }));
  return [
    ...paragraphOf(lines.some(({ speakerGuess }) => speakerGuess) ? GUESSED_SPEAKERS : null),
    ...tableOf(lines, columns).map((table) => ({ ...table, speeches })),
  ];
}
