import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  OperationTypeNode,
  visit,
} from 'graphql';
import type { CompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { Context } from './context.js';
import { sizeOfDocument } from './document-size.js';
import { schema } from './schema.js';

export interface Execution {
  source: string;
  document: DocumentNode;
  operationName?: string | null;
  variables?: Record<string, unknown>;
  context: Context;
}

const CHARACTERS_A_PART = 100;

/**
 * Every recent operation, and its code once it has come again. Each field compiles to some 20 kB, so sizes count
 * the parts of a document with its fragments written out, and a huge one is never kept or compiled.
 */
const recent = new LRUCache<string, { compiled?: Promise<CompiledQuery | null> }>({
  maxSize: 2000,
  maxEntrySize: 400,
});

function sizeOf({ source, document }: Execution): number {
  return sizeOfDocument(document).parts + Math.ceil(source.length / CHARACTERS_A_PART);
}

/** graphql-jit knows no `@oneOf`, keeps the keys of skipped fields, and would take the alias `__proto__` at its word. */
function isPlainQuery(document: DocumentNode, operationName?: string | null): boolean {
  let isPlain = getOperationAST(document, operationName)?.operation === OperationTypeNode.QUERY;
  visit(document, {
    Directive: () => void (isPlain = false),
    Field: ({ alias }) => void (isPlain &&= !alias?.value.startsWith('__')),
  });
  return isPlain;
}

/** Null for an operation that only graphql-js runs right. */
export async function compile(
  document: DocumentNode,
  operationName?: string | null,
): Promise<CompiledQuery | null> {
  if (!isPlainQuery(document, operationName)) return null;
  const { compileQuery, isCompiledQuery } = await import('graphql-jit');
  const compiled = compileQuery(schema, document, operationName ?? undefined);
  return isCompiledQuery(compiled) ? compiled : null;
}

/**
 * Runs a valid operation. A query that comes again is compiled, which halves the time of a large answer. Compiled code
 * gives only clean answers: graphql-js runs a failing query again, so that its errors are always the same.
 */
export async function executeOperation(execution: Execution): Promise<ExecutionResult> {
  const { source, document, operationName, variables, context } = execution;
  const key = `${operationName} ${source}`;
  const seen = recent.get(key);
  if (!seen) recent.set(key, {}, { size: sizeOf(execution) });
  const compiled = seen && (await (seen.compiled ??= compile(document, operationName)));
  const answer = await compiled?.query(undefined, { ...context, spent: { ...context.spent } }, variables);
  if (answer && !answer.errors) return answer;
  return execute({ schema, document, operationName, variableValues: variables, contextValue: context });
}
