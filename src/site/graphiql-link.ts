import { parse, parseConstValue, print, visit } from 'graphql';
import { textOfDocument } from '../api/document-text.js';
import type { Page } from './page.js';

/** The page's variables become defaults, so that the query runs as it opens. */
export function graphiqlLink({ document, variables = {} }: NonNullable<Page['source']>): string {
  const withDefaults = visit(parse(textOfDocument(document)), {
    VariableDefinition: (definition) => {
      const value = variables[definition.variable.name.value];
      return value === undefined
        ? undefined
        : { ...definition, defaultValue: parseConstValue(JSON.stringify(value)) };
    },
  });
  return `graphql?query=${encodeURIComponent(print(withDefaults))}`;
}
