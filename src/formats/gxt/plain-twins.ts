import type { Diagnostic } from '../../core/diagnostic.js';
import { count } from '../../core/wording.js';
import { encodeLeniently } from './encode.js';
import type { Font } from './fonts.js';

// What word processors and keyboards put in by themselves. No letter is among them.
const TWINS: [signs: string, twin: string, name: string][] = [
  ['‘’‚‛ʼ′‹›', "'", 'curly quotes'],
  ['“”„‟″«»', '"', 'curly quotes'],
  ['‐‑‒–—―−', '-', 'dashes'],
  ['…', '...', 'ellipses'],
  ['\u00A0\u2007\u2009\u202F', ' ', 'special spaces'],
  ['[', '(', 'square brackets'],
  [']', ')', 'square brackets'],
];
const TWIN_OF = new Map(
  TWINS.flatMap(([signs, twin, name]) => [...signs].map((sign) => [sign, { twin, name }] as const)),
);

/** The text with a plain twin for each sign that the font lacks, and those signs. */
export function withPlainTwins(font: Font, typed: string): { text: string; signs: string[] } {
  const has = (text: string): boolean => encodeLeniently(font, text).faults.length === 0;
  const signs: string[] = [];
  const text = Array.from(typed, (sign) => {
    const twin = TWIN_OF.get(sign)?.twin;
    if (twin === undefined || has(sign) || !has(twin)) return sign;
    signs.push(sign);
    return twin;
  }).join('');
  return { text, signs };
}

/** Counts the signs that were replaced. */
export function plainTwinWarnings(signs: readonly string[]): Diagnostic[] {
  const names = new Set(signs.map((sign) => TWIN_OF.get(sign)?.name));
  const message = `The font has no ${[...names].join(' or ')}, so ${count(signs.length, 'sign')} ${signs.length === 1 ? 'is' : 'are'} written plainly.`;
  return signs.length > 0 ? [{ severity: 'WARNING', code: 'PLAIN_TWINS', message }] : [];
}
