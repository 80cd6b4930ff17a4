import { getOperationAST, GraphQLError, parse, type DocumentNode, type GraphQLSchema } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Code } from '../core/codes/index.js';
import { LIMITS } from '../core/limits.js';
import { sizeOfDocument, type DocumentSize } from './document-size.js';
import { measureOperation } from './query-cost.js';

/** Roughly the number of values that a query may ask for. */
const COST_LIMIT = 1_000_000;
export const PARSE_OPTIONS = { maxTokens: 200_000 };

const MOST_PARTS = 3000;
// Each error's place is found by counting lines from the top.
const MOST_LINES = 20_000;
// No document this short can pass a limit, unless by fragments.
const SHORT_DOCUMENT = 1000;

// Clients repeat their documents, which need not be parsed here each time.
const admitted = new LRUCache<string, true>({ maxSize: 1_000_000, sizeCalculation: (_, key) => key.length });

const figure = (count: number): string => count.toLocaleString('en');

export function refusal(code: Code, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code, http: { status: 400 } } });
}

/** Null for a syntax error, which is left for the real parse to report. */
function sizeOf(source: string): DocumentSize | null {
  try {
    return sizeOfDocument(parse(source, PARSE_OPTIONS));
  } catch (error) {
    if (error instanceof GraphQLError) return null;
    // Deep nesting has overflowed the stack.
    throw refusal(
      'QUERY_TOO_DEEP',
      `The query is nested too deeply; the depth limit is ${LIMITS.queryDepth}.`,
    );
  }
}

/** Validation can take time by the square of a document's size, or worse, so the size is checked before it. */
export function refuseHugeDocument(source: string): void {
  if ((source.length < SHORT_DOCUMENT && !source.includes('fragment')) || admitted.has(source)) return;
  if (source.split(/\r\n?|\n/, MOST_LINES + 1).length > MOST_LINES)
    throw refusal('QUERY_TOO_LARGE', `The limit for a document is ${figure(MOST_LINES)} lines.`);
  const size = sizeOf(source);
  if (!size) return;
  if (size.circularFragment)
    throw refusal(
      'GRAPHQL_VALIDATION_FAILED',
      `Cannot spread fragment "${size.circularFragment}" within itself.`,
    );
  if (size.parts > MOST_PARTS) {
    const message = `The limit for a document is ${figure(MOST_PARTS)} fields and arguments, with its fragments written out.`;
    throw refusal('QUERY_TOO_LARGE', message);
  }
  admitted.set(source, true);
}

/** Refuses a valid document whose operation is too deep or asks for too much, variables and fragments included. */
export function refuseCostlyOperation(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName: string | null | undefined,
  variables?: Record<string, unknown> | null,
): void {
  const operation = getOperationAST(document, operationName);
  if (!operation) return;
  const { depth, cost } = measureOperation(schema, document, operation, variables ?? {});
  if (depth > LIMITS.queryDepth) {
    throw refusal(
      'QUERY_TOO_DEEP',
      `The query is ${depth} levels deep; the depth limit is ${LIMITS.queryDepth}.`,
    );
  }
  if (cost > COST_LIMIT) {
    const figures = `${figure(cost)}; the cost limit is ${figure(COST_LIMIT)}`;
    throw refusal('QUERY_TOO_COSTLY', `The query's cost is ${figures}. Ask for smaller pages with "first".`);
  }
}
