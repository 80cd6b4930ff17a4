import { joinTokens, parseRow, type Token } from '../../../formats/records/read-row.js';
import type { RecordKind } from '../../../formats/records/record-kind.js';
import { withoutComment } from '../../../formats/text/problem.js';
import { commentOf } from '../lines.js';

/** A row's words by field, as they are spelled. */
export type Words = Record<string, string[]>;

function tokensOf(kind: RecordKind, text: string): Record<string, Token[]> {
  const parsed = parseRow(kind, text);
  return typeof parsed === 'string' ? {} : parsed.tokens;
}

export function wordsOf(kind: RecordKind, text: string): Words {
  const tokens = tokensOf(kind, text);
  return Object.fromEntries(
    Object.keys(kind.fields).map((field) => [field, tokens[field]?.map((token) => token.text) ?? []]),
  );
}

/** The row with other words in some fields. It keeps its spacing if each has as many as before, and its comment. */
export function withWords(kind: RecordKind, text: string, words: Words): string {
  const tokens = tokensOf(kind, text);
  if (Object.entries(words).some(([field, own]) => own.length !== tokens[field]?.length))
    return joinTokens(kind, Object.values({ ...wordsOf(kind, text), ...words }).flat()) + commentOf(text);
  return Object.entries(words)
    .flatMap(([field, own]) => own.map((word, at) => ({ word, token: tokens[field]?.[at] as Token })))
    .sort((x, y) => y.token.start - x.token.start)
    .reduce(
      (line, { word, token }) =>
        line.slice(0, token.start) + word + line.slice(token.start + token.text.length),
      text,
    );
}

/** What is left of a row without its words and its comment. */
export function spacingOf(kind: RecordKind, text: string): string {
  const blanks = Object.entries(wordsOf(kind, text)).map(
    ([field, own]) => [field, own.map(() => field)] as const,
  );
  return withoutComment(withWords(kind, text, Object.fromEntries(blanks)));
}
