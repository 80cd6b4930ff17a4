import type { VNode } from 'preact';
import { hurryOf, overlapOf, type ReadingFault } from '../../../src/scenes/reading.js';
import { Remarks } from '../ui/parts.js';

interface TimedWords {
  sceneTimeMs: number;
  durationMs: number;
  text?: string | null;
}

function faultsOf(line: TimedWords, all: readonly TimedWords[]): ReadingFault[] {
  const inOrder = all.toSorted((a, b) => a.sceneTimeMs - b.sceneTimeMs);
  const nextStartMs = inOrder[inOrder.indexOf(line) + 1]?.sceneTimeMs;
  const shown = { startMs: line.sceneTimeMs, durationMs: line.durationMs, nextStartMs };
  return [...hurryOf(shown, line.text ?? ''), ...overlapOf(shown)];
}

interface Props {
  line: TimedWords;
  /** All of the scene's, this one among them. */
  lines: readonly TimedWords[];
}

export function ReadingHints({ line, lines }: Props): VNode {
  return <Remarks remarks={faultsOf(line, lines).map(({ fault }) => ({ message: `This line ${fault}` }))} />;
}

/** The same in a word or two, for a list. */
export function ReadingMarks({ line, lines }: Props): VNode | null {
  const marks = faultsOf(line, lines).map(({ code }) => (code === 'LINE_TOO_FAST' ? 'too fast' : 'overlaps'));
  return marks.length > 0 ? <small class="reading-mark">{marks.join(', ')}</small> : null;
}
