import { GraphQLError, type DocumentNode, type FormattedExecutionResult } from 'graphql';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import type { Store } from '../catalog/db/store.js';
import type { Code } from '../core/codes/index.js';
import { InputError } from '../core/input-error.js';
import { createContext } from './context.js';
import { textOfDocument } from './document-text.js';
import { refuseHugeDocument } from './limits.js';
import { createPipeline } from './pipeline.js';

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string;
}

/** As graphql-codegen's client preset writes it: parsed by default, and as text in string mode. */
export type TypedDocument<Data, Variables> = DocumentTypeDecoration<Data, Variables> &
  (DocumentNode | { toString(): string });

/** Gives a query's data, and throws if the response has errors. */
export type RunQuery = <Data, Variables extends Record<string, unknown> = Record<string, unknown>>(
  document: string | TypedDocument<Data, Variables>,
  variables?: NoInfer<Variables>,
) => Promise<Data>;

const pipeline = createPipeline();

/** Runs a query or mutation with no server. */
export async function runOperation(
  store: Store,
  operation: Operation,
  origin: string | null = null,
): Promise<FormattedExecutionResult> {
  try {
    refuseHugeDocument(operation.query);
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    return { errors: [{ message: error.message, extensions: { code: error.extensions.code } }] };
  }
  const { query, variables, operationName } = operation;
  const contextValue = createContext(store, origin);
  const { body } = await pipeline.executeOperation({ query, variables, operationName }, { contextValue });
  if (body.kind !== 'single') throw new Error('The schema has no incremental delivery.');
  const { errors, data } = body.singleResult;
  return { ...(errors && { errors }), ...(data !== undefined && { data }) };
}

export function queryRunner(store: Store, origin: string | null = null): RunQuery {
  return async <Data>(
    document: DocumentNode | { toString(): string },
    variables?: Record<string, unknown>,
  ) => {
    const operation = { query: textOfDocument(document), variables };
    const { data, errors: [error] = [] } = await runOperation(store, operation, origin);
    if (error)
      throw new InputError((error.extensions?.code as Code | undefined) ?? 'QUERY_FAILED', error.message);
    return data as Data;
  };
}
