import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  type OperationDefinitionNode,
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
  /** Undefined if `operationName` names none. */
  operation?: OperationDefinitionNode;
  operationName?: string | null;
  variables?: Record<string, unknown>;
  context: Context;
}

const CHARACTERS_A_PART = 100;

/**
 * Every recent query, and its code once it has come again. Each field compiles to some 20 kB, so sizes count
 * the parts of a document with its fragments written out, and a huge one is never kept or compiled.
 */
const recent = new LRUCache<string, { compiled?: Promise<CompiledQuery | null> }>({
  maxSize: 2000,
  maxEntrySize: 400,
});

function sizeOf({ source, document }: Execution): number {
  return sizeOfDocument(document).parts + Math.ceil(source.length / CHARACTERS_A_PART);
}

/** graphql-jit keeps the keys of skipped fields, and would take the alias `__proto__` at its word. */
function isPlain(document: DocumentNode): boolean {
  let isPlainSoFar = true;
  visit(document, {
    Directive: () => void (isPlainSoFar = false),
    Field: ({ alias }) => void (isPlainSoFar &&= !alias?.value.startsWith('__')),
  });
  return isPlainSoFar;
}

/** Null for a query that only graphql-js runs right. */
export async function compile(
  document: DocumentNode,
  operationName?: string | null,
): Promise<CompiledQuery | null> {
  if (!isPlain(document)) return null;
  const { compileQuery, isCompiledQuery } = await import('graphql-jit');
  const compiled = compileQuery(schema, document, operationName ?? undefined);
  return isCompiledQuery(compiled) ? compiled : null;
}

function compiledIfRepeated(execution: Execution): Promise<CompiledQuery | null> | null {
  const { source, document, operation, operationName } = execution;
  // A mutation must never run twice, and graphql-jit knows no `@oneOf`.
  if (operation?.operation !== OperationTypeNode.QUERY) return null;
  const key = `${operationName} ${source}`;
  const seen = recent.get(key);
  if (seen) return (seen.compiled ??= compile(document, operationName));
  recent.set(key, {}, { size: sizeOf(execution) });
  return null;
}

/**
 * Runs a valid operation. A query that comes again is compiled, which halves the time of a large answer. Compiled code
 * gives only clean answers: graphql-js runs a failing query again, so that its errors are always the same.
 */
export async function executeOperation(execution: Execution): Promise<ExecutionResult> {
  const { document, operationName, variables, context } = execution;
  const compiled = await compiledIfRepeated(execution);
  const answer = await compiled?.query(undefined, { ...context, spent: { ...context.spent } }, variables);
  if (answer && !answer.errors) return answer;
  return execute({ schema, document, operationName, variableValues: variables, contextValue: context });
}
