/** Letters that people type as plain ones, though Unicode does not split them into a letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const UNSPLIT = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

const MOST_TYPED_WORDS = 32;

/**
 * The words of a text as search sees them: lower case, with no accents, and split at anything but letters and
 * digits. The index, the query and the static site all use this, so they agree.
 */
export function searchWords(text: string): string[] {
  const bare = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return bare.replace(UNSPLIT, (letter) => PLAIN[letter] ?? letter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * For each typed word, the ways that a word of a result may start. Nearly every cutscene model has "cs" in front,
 * and someone who types "smoke" wants cssmoke.
 */
export function wantedStarts(typed: string): string[][] {
  return [...new Set(searchWords(typed))].slice(0, MOST_TYPED_WORDS).map((word) => [word, `cs${word}`]);
}
