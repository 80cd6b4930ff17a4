/** With the rest of a title, this stays below MediaWiki's 255 bytes and those of a file's name. */
const MOST_NAME_BYTES = 150;

/** Without what MediaWiki forbids, rewrites or takes for a namespace, and what Windows forbids in a file's name. */
export function titleWords(name: string): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\p{C}\p{Z}\uFFFD#<>[\]|{}_:;%~/\\*?"]+/gu, ' ')
    .replace(/'{2,}/g, "'")
    .replace(/^[. ]+/, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d) *\./i, '$1 ');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(MOST_NAME_BYTES));
  return plain.slice(0, read).replace(/ +/g, ' ').trim() || 'Untitled';
}

export const capitalised = (words: string): string =>
  words.replace(/^[a-z]/, (initial) => initial.toUpperCase());

/** Gives out titles, of which no two differ only in letter case. */
export class TakenTitles {
  private readonly taken = new Set<string>();

  has(title: string): boolean {
    return this.taken.has(title.toUpperCase());
  }

  /** `words`, and then `qualifier` in brackets, with a number if need be. */
  claim(words: string, qualifier?: string): string {
    let title = qualifier ? `${words} (${qualifier})` : words;
    for (let number = 2; this.has(title); number++)
      title = `${words} (${[qualifier ?? [], number].flat().join(' ')})`;
    this.taken.add(title.toUpperCase());
    return title;
  }
}
