import { buffer } from 'node:stream/consumers';
import { Command, InvalidArgumentError } from 'commander';
import { runOperation } from '../api/run-query.js';
import { LIMITS } from '../core/limits.js';
import { decodeUnicodeOr } from '../formats/text/decode.js';
import { withCatalog } from './catalog.js';
import { readInput } from './options.js';
import { EXIT, printJson } from './output.js';

interface QueryOptions {
  file?: string;
  variables?: Record<string, unknown>;
  operation?: string;
}

const decode = (bytes: Uint8Array): string => decodeUnicodeOr(bytes, 'windows-1252');

function parseVariables(text: string): Record<string, unknown> {
  // Windows shells mangle the quotes of inline JSON, so it may come from a file.
  const json = text.startsWith('@') ? readInput(text.slice(1), decode, LIMITS.requestBytes) : text;
  try {
    const variables: unknown = JSON.parse(json);
    if (variables && typeof variables === 'object' && !Array.isArray(variables))
      return variables as Record<string, unknown>;
  } catch {
    // Reported below, as for JSON that is no object.
  }
  throw new InvalidArgumentError('Give a JSON object, or @FILE to read one from a file.');
}

async function documentFrom(argument: string | undefined, { file }: QueryOptions): Promise<string> {
  if (argument !== undefined && file !== undefined)
    command.error('error: give a document or --file, not both');
  if (file !== undefined) return readInput(file, decode, LIMITS.requestBytes);
  const document = argument ?? (process.stdin.isTTY ? '' : decode(await buffer(process.stdin)));
  return document.trim() === ''
    ? command.error('error: give a document as an argument, with --file or on standard input')
    : document;
}

function holdsRefusal(data: Record<string, unknown> | null | undefined): boolean {
  return Object.values(data ?? {}).some(
    (payload) => ((payload as { userErrors?: unknown[] } | null)?.userErrors?.length ?? 0) > 0,
  );
}

export const command: Command = new Command('query')
  .description('run a GraphQL query or mutation with no server, and print the response as JSON')
  .argument('[document]')
  .option('--file <file>', 'read the document from a file')
  .option('--variables <json>', 'a JSON object, or @FILE', parseVariables)
  .option('--operation <name>', 'which one to run, where the document has several')
  .option('--json', 'accepted for symmetry; the response is always JSON')
  .action(async (argument: string | undefined, options: QueryOptions) => {
    const operation = {
      query: await documentFrom(argument, options),
      variables: options.variables,
      operationName: options.operation,
    };
    const response = await withCatalog(command, (store) => runOperation(store, operation));
    printJson(response);
    if (response.errors || holdsRefusal(response.data)) process.exitCode = EXIT.badInput;
  });
