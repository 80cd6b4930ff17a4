/**
 * The words of a text as search sees them: lower case, with no accents, and split at anything but letters and
 * digits. The index, the query and the static site all use this, so they agree.
 */
export function searchWords(text: string): string[] {
  const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('ß', 'ss');
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}
