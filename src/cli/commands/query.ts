import { buffer } from 'node:stream/consumers';
import { type Command, InvalidArgumentError } from 'commander';
import { getOperationAST, OperationTypeNode, parse } from 'graphql';
import { type Operation, runOperation } from '../../api/run-query.js';
import { LIMITS } from '../../core/limits.js';
import { decodeUnicode } from '../../formats/text/decode.js';
import { withCatalog, withCatalogToRead } from '../catalog.js';
import type { DefineCommand, Invocation } from '../invocation.js';
import { readInput } from '../options.js';

interface QueryOptions {
  file?: string;
  variables?: Record<string, unknown>;
  operation?: string;
}

function parseVariables(cli: Invocation, text: string): Record<string, unknown> {
  // Windows shells mangle the quotes of inline JSON, so it may come from a file.
  const json = text.startsWith('@')
    ? readInput(cli.path(text.slice(1)), decodeUnicode, LIMITS.requestBytes)
    : text;
  try {
    const variables: unknown = JSON.parse(json);
    if (variables && typeof variables === 'object' && !Array.isArray(variables))
      return variables as Record<string, unknown>;
  } catch {
    // Reported below, as for JSON that is no object.
  }
  throw new InvalidArgumentError('Give a JSON object, or @FILE to read one from a file.');
}

async function documentFrom(
  command: Command,
  cli: Invocation,
  argument: string | undefined,
  { file }: QueryOptions,
): Promise<string> {
  if (argument !== undefined && file !== undefined)
    command.error('error: give a document or --file, not both');
  if (file !== undefined) return readInput(file, decodeUnicode, LIMITS.requestBytes);
  const document = argument ?? (cli.io.stdin.isTTY ? '' : decodeUnicode(await buffer(cli.io.stdin)));
  return document.trim() === ''
    ? command.error('error: give a document as an argument, with --file or on standard input')
    : document;
}

function isMutation({ query, operationName }: Operation): boolean {
  try {
    return getOperationAST(parse(query), operationName)?.operation === OperationTypeNode.MUTATION;
  } catch {
    // Running it reports why.
    return false;
  }
}

function holdsRefusal(data: Record<string, unknown> | null | undefined): boolean {
  return Object.values(data ?? {}).some(
    (payload) => ((payload as { userErrors?: unknown[] } | null)?.userErrors?.length ?? 0) > 0,
  );
}

export const define: DefineCommand = (command, cli) => {
  command
    .argument('[document]', 'the GraphQL text (default: --file, or standard input)')
    .option('--file <file>', 'read the document from a file', cli.path)
    .option('--variables <json>', 'a JSON object, or @FILE', (text) => parseVariables(cli, text))
    .option('--operation <name>', 'which one to run, where the document has several')
    .option('--json', 'has no effect, since the response is always JSON')
    .action(async (argument: string | undefined, options: QueryOptions) => {
      const operation = {
        query: await documentFrom(command, cli, argument, options),
        variables: options.variables,
        operationName: options.operation,
      };
      const response = await (isMutation(operation) ? withCatalog : withCatalogToRead)(cli, (store) =>
        runOperation(store, operation),
      );
      cli.printJson(response);
      if (response.errors || holdsRefusal(response.data)) cli.fail();
    });
};
