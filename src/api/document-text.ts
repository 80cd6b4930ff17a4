import { type DocumentNode, print } from 'graphql';

export function textOfDocument(document: string | DocumentNode | { toString(): string }): string {
  return typeof document === 'object' && 'definitions' in document ? print(document) : document.toString();
}
