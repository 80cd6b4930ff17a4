import { InputError, locatingErrors } from '../../core/input-error.js';
import { joinTokens, parseRow, type ParsedRow } from './read-row.js';
import { fieldsOf, type RecordKind, type Values } from './record-kind.js';

/** Each value's tokens, in the spelling that `previous` gave them wherever they have not changed. */
function tokensFor<V extends Values>(kind: RecordKind<V>, values: V, previous?: ParsedRow<V>): string[] {
  let omitted: string | undefined;
  return fieldsOf(kind).flatMap(([name, field]) => {
    const value = values[name] ?? null;
    if (value === null) omitted ??= name;
    else if (omitted) {
      const message = `A ${kind.noun} with a ${name} needs a ${omitted} too, which comes before it in the row.`;
      throw new InputError('INVALID_VALUE', message, { field: [omitted] });
    }
    const old = previous?.tokens[name]?.map((token) => token.text) ?? [];
    if (previous && JSON.stringify(previous.values[name]) === JSON.stringify(value)) return old;
    return locatingErrors({ field: [name] }, () => field.print(value)).map((token, index) => {
      const before = old[index];
      return before && field.numeric && parseFloat(before) === parseFloat(token) ? before : token;
    });
  });
}

/** A new row, in the game's own spelling. */
export function printRow<V extends Values>(kind: RecordKind<V>, values: V): string {
  return joinTokens(kind, tokensFor(kind, values));
}

/** The row `line` with new values, keeping its spacing and every token that stays the same. */
export function reprintRow<V extends Values>(kind: RecordKind<V>, line: string, values: V): string {
  const previous = parseRow(kind, line);
  if (typeof previous === 'string' || previous.misreading) return printRow(kind, values);
  const tokens = tokensFor(kind, values, previous);
  const old = Object.values(previous.tokens).flat();
  if (old.length !== tokens.length) return joinTokens(kind, tokens);
  return old.reduceRight(
    (text, { start, text: before }, index) =>
      text.slice(0, start) + tokens[index] + text.slice(start + before.length),
    line,
  );
}
