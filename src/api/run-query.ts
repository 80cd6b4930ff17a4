import {
  execute,
  getOperationAST,
  GraphQLError,
  parse,
  validate,
  type DocumentNode,
  type ExecutionResult,
  type FormattedExecutionResult,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Store } from '../catalog/database/store.js';
import { InputError } from '../core/input-error.js';
import { createContext, freezeIfQuery } from './context.js';
import { presentError } from './errors.js';
import { PARSE_OPTIONS, refuseCostlyOperation, refuseHugeDocument } from './limits.js';
import { schema } from './schema.js';

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string;
}

/** Gives a query's data, and throws if the response has errors. */
export type RunQuery = <Data>(document: string, variables?: Record<string, unknown>) => Promise<Data>;

// A site runs the same few documents thousands of times.
const validDocuments = new LRUCache<string, DocumentNode>({ max: 100 });

function validDocument(query: string): DocumentNode | readonly GraphQLError[] {
  const known = validDocuments.get(query);
  if (known) return known;
  refuseHugeDocument(query);
  const document = parse(query, PARSE_OPTIONS);
  const errors = validate(schema, document);
  if (errors.length > 0) return errors;
  validDocuments.set(query, document);
  return document;
}

/** Runs a query or mutation with no server, under the same limits as the server's. */
export async function runOperation(
  store: Store,
  operation: Operation,
  origin: string | null = null,
): Promise<FormattedExecutionResult> {
  const { query, variables: variableValues, operationName } = operation;
  const present = (error: GraphQLError) => presentError(error, console.error);
  try {
    const document = validDocument(query);
    if (!('kind' in document)) return { errors: document.map(present) };
    refuseCostlyOperation(schema, document, operationName, variableValues);
    const contextValue = createContext(store, origin);
    const thaw = await freezeIfQuery(contextValue, getOperationAST(document, operationName));
    const run = async (): Promise<ExecutionResult> =>
      execute({ schema, document, variableValues, operationName, contextValue });
    const { errors, ...result } = await run().finally(thaw);
    return errors ? { errors: errors.map(present), ...result } : result;
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [present(error)] };
    throw error;
  }
}

export function queryRunner(store: Store, origin: string | null = null): RunQuery {
  return async <Data>(query: string, variables?: Record<string, unknown>) => {
    const { data, errors: [error] = [] } = await runOperation(store, { query, variables }, origin);
    if (error)
      throw new InputError((error.extensions?.code as string | undefined) ?? 'QUERY_FAILED', error.message);
    return data as Data;
  };
}
