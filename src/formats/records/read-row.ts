import { replaceLine } from '../text/patch.js';
import { withoutComment, type SyntaxProblem } from '../text/problem.js';
import { fieldsOf, type RecordKind, type Row, type Values } from './record-kind.js';

export interface Token {
  text: string;
  start: number;
}

export interface ParsedRow<V extends Values> {
  values: V;
  tokens: Record<string, Token[]>;
  /** What the game makes of this spelling, when that is not what was meant. */
  misreading?: string;
}

const LONGEST_ROW = 4096;

function tokenize(kind: RecordKind, text: string): Token[] {
  return Array.from(text.matchAll(kind.token ?? /[^\s,]+/g), (match) => ({
    text: match[0],
    start: match.index,
  }));
}

function readFields<V extends Values>(
  kind: RecordKind<V>,
  order: string[],
  tokens: Token[],
): ParsedRow<V> | string {
  const values: Values = Object.fromEntries(Object.keys(kind.fields).map((name) => [name, null]));
  const taken: Record<string, Token[]> = {};
  let next = 0;
  for (const [name, field] of fieldsOf(kind).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))) {
    const own = tokens.slice(next, next + field.width);
    next += own.length;
    taken[name] = own;
    if (own.length === 0 && field.optional) continue;
    if (own.length < field.width && field.width !== Infinity) return `it ends before its ${name} is complete`;
    const words = own.map((token) => token.text);
    values[name] = field.read(words);
    if (values[name] === undefined) return `its ${name} must be ${field.expects}, not "${words.join(' ')}"`;
  }
  if (next < tokens.length) {
    const hint = tokens.every(({ text }) => /^-?\d+f?$/.test(text)) ? ' (write decimals with a point)' : '';
    return `it has ${tokens.length} values where ${next} belong${hint}`;
  }
  return { values: values as V, tokens: taken };
}

/** A number such as "21,5" or "1,000" that is taken for two, though the row could also be read with it as one. */
function numberWithComma(kind: RecordKind, text: string, tokens: Token[]): string | undefined {
  const isSpaced = /[^\s,]\s+[^\s,]/.test(text);
  for (const [index, left] of tokens.entries()) {
    const right = tokens[index + 1];
    if (right?.start !== left.start + left.text.length + 1 || text[right.start - 1] !== ',') continue;
    const spelled = `${left.text},${right.text}`;
    if (!/^[+-]?\d+,\d+f?$/.test(spelled)) continue;
    for (const mark of isSpaced && right.text.length === 3 ? ['.', ''] : ['.']) {
      const joined = { ...left, text: spelled.replace(',', mark) };
      const other = readFields(kind, [], tokens.toSpliced(index, 2, joined));
      if (typeof other === 'string') continue;
      if (fieldsOf(kind).some(([name, field]) => field.numeric && other.tokens[name]?.includes(joined)))
        return spelled;
    }
  }
}

/** Reads a row as its author meant it, or gives the reason why it cannot. */
export function parseRow<V extends Values>(kind: RecordKind<V>, line: string): ParsedRow<V> | string {
  if (line.length > LONGEST_ROW) return `it is ${line.length} characters long`;
  const text = withoutComment(line);
  const tokens = tokenize(kind, text);
  const prefix = kind.prefix ?? [];
  if (prefix.some((word, index) => tokens[index]?.text.toLowerCase() !== word)) {
    return `it must start with "${prefix.join(' ')}"`;
  }
  const rest = tokens.slice(prefix.length);
  const usual = readFields(kind, [], rest);
  const retried =
    typeof usual === 'string' && kind.mistakenOrder ? readFields(kind, kind.mistakenOrder, rest) : usual;
  if (typeof retried === 'string') return usual;
  if (!kind.gameReads || kind.gameReads.pattern.test(line)) return retried;
  const doubtful = numberWithComma(kind, text, rest);
  if (doubtful)
    return `"${doubtful}" could be one number or two (write decimals with a point, and thousands with no separator)`;
  return { ...retried, misreading: kind.gameReads.otherwise };
}

export function joinTokens(kind: RecordKind, tokens: string[]): string {
  return [...(kind.prefix ?? []), ...tokens].join(kind.separator) + (kind.suffix ?? '');
}

/** Reads the row at line index `at`. A row that cannot be read is reported and left in the file. */
export function readRow<V extends Values>(
  kind: RecordKind<V>,
  text: string,
  at: number,
  problems: SyntaxProblem[],
): Row<V> | null {
  const parsed = parseRow(kind, text);
  if (typeof parsed === 'string') {
    const reason = parsed.replace(/\p{Cc}/gu, '?').slice(0, 200);
    const message = `This ${kind.noun} cannot be read: ${reason}. The game may load wrong values or crash.`;
    problems.push({ severity: 'ERROR', code: 'BAD_ROW', message, at });
    return null;
  }
  if (parsed.misreading) {
    // The repair moves the author's own tokens, so no digit is lost. Only a camera takes an `f` suffix.
    const tokens = fieldsOf(kind).flatMap(([name, field]) =>
      (parsed.tokens[name] ?? []).map(({ text }) =>
        field.numeric && !kind.suffix ? text.replace(/f$/i, '') : text,
      ),
    );
    const fix = [replaceLine(at, joinTokens(kind, tokens))];
    problems.push({ severity: 'WARNING', code: 'MISREAD_ROW', message: parsed.misreading, at, fix });
  }
  return { at, values: parsed.values };
}
