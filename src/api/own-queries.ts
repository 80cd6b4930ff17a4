import { type DocumentNode, getOperationAST, parse } from 'graphql';
import type { Store } from '../catalog/db/store.js';
import { type Context, createContext } from './context.js';
import { textOfDocument } from './document-text.js';
import { executeOperation } from './executor.js';
import type { RunQuery } from './run-query.js';

/**
 * For a long run of the program's own queries, such as those of a static site. They are known to be valid and bounded,
 * and what they work out for a whole collection is kept until the catalog changes.
 */
export function ownQueryRunner(store: Store): RunQuery {
  const documents = new Map<string, DocumentNode>();
  let memory: { version: unknown; lasting: Context['lasting'] } | undefined;
  return async <Data>(typed: DocumentNode | { toString(): string }, variables?: Record<string, unknown>) => {
    const source = textOfDocument(typed);
    const document = documents.get(source) ?? parse(source);
    documents.set(source, document);
    const { data, errors } = await store.read((db) => {
      const version = db.sql.pragma('data_version');
      if (!memory || memory.version !== version) memory = { version, lasting: new Map() };
      const context = { ...createContext(store), db, lasting: memory.lasting };
      const operation = getOperationAST(document) ?? undefined;
      return executeOperation({ source, document, operation, variables, context });
    });
    if (!errors) return data as Data;
    // The usual way words the error.
    const { queryRunner } = await import('./run-query.js');
    return queryRunner(store)<Data>(source, variables);
  };
}
