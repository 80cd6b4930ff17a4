import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { base64ToUint8Array, uint8ArrayToBase64 } from 'uint8array-extras';
import { InputError } from '../../src/core/input-error.js';
import { keepNewChange, type OwnChange } from './own-changes.js';
import { askForToken } from './ui/dialogs.js';
import { forBrowser } from './remedies.js';

export type Document<Data, Variables> = DocumentTypeDecoration<Data, Variables> & { toString(): string };

export interface UserError {
  code: string;
  message: string;
  field?: string[] | null;
}

/** The server did not answer. Whether it got the request is not known. */
export class Unreachable extends Error {
  constructor() {
    super('The server does not answer. Is "cutscenes serve" still running?');
  }
}

/** The server said no, in words that are fit to show. */
export class Refusal extends Error {
  readonly code: string;

  /** `isFinal` is false where the fault is not in the request, which may work another time. */
  constructor(
    readonly errors: readonly UserError[],
    readonly isFinal = true,
  ) {
    super(forBrowser(...errors));
    this.code = errors[0]?.code ?? '';
  }
}

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

const TOKEN = 'cutscenes-token';
const NO_CONTENT = 204;
const UNAUTHENTICATED = 401;

/** Sends a request, asking for the token whenever the server wants one. */
export async function authorised<Data>(
  send: (headers: Record<string, string>) => Promise<{ status: number; body: string }>,
): Promise<Data> {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN);
    const { status, body } = await send(token ? { authorization: `Bearer ${token}` } : {}).catch(() => {
      throw new Unreachable();
    });
    const typed = status === UNAUTHENTICATED && (await askForToken(token !== null));
    if (typed) sessionStorage.setItem(TOKEN, typed);
    else if (status === NO_CONTENT) return undefined as Data;
    else {
      // A proxy in front of a stopped server answers with a page of its own.
      if (!body.startsWith('{')) throw new Unreachable();
      const { data, errors } = JSON.parse(body) as Answer<Data>;
      if (errors)
        throw new Refusal(
          errors.map(({ message, extensions }) => ({ message, code: extensions?.code ?? '' })),
          false,
        );
      return data as Data;
    }
  }
}

export function call<Data>(method: 'GET' | 'POST' | 'DELETE', address: string, json?: object): Promise<Data> {
  return authorised(async (headers) => {
    const response = await fetch(address, {
      method,
      headers: { ...headers, ...(json && { 'content-type': 'application/json' }) },
      body: json && JSON.stringify(json),
    });
    return { status: response.status, body: await response.text() };
  });
}

export function request<Data, Variables>(
  document: Document<Data, Variables>,
  variables?: NoInfer<Variables>,
): Promise<Data> {
  return call('POST', '/graphql', { query: document.toString(), variables });
}

/** Runs a mutation whose field is called `result`, and throws its `userErrors`. Undo can take back the `change` that it asks for. */
export async function mutate<
  Result extends { userErrors: UserError[]; change?: OwnChange | null },
  Variables,
>(document: Document<{ result: Result }, Variables>, variables: NoInfer<Variables>): Promise<Result> {
  const { result } = await request(document, variables);
  if (result.userErrors.length > 0) throw new Refusal(result.userErrors);
  if (result.change) keepNewChange(result.change);
  return result;
}

export const messageOf = (error: unknown): string =>
  error instanceof InputError ? forBrowser(error) : error instanceof Error ? error.message : String(error);

export async function fileInputOf(file: File): Promise<{ name: string; base64: string }> {
  return { name: file.name, base64: uint8ArrayToBase64(new Uint8Array(await file.arrayBuffer())) };
}

/** Has the browser save what is at an address, or some text. */
export function download(name: string, content: URL | string | Blob): void {
  const href = content instanceof URL ? content.href : URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function downloadFile({ name, base64 }: { name: string; base64: string | null }): void {
  if (base64 === null)
    throw new Error(
      `${name} is too large to download here. Use "cutscenes export" or "cutscenes split" instead.`,
    );
  download(name, new Blob([base64ToUint8Array(base64)]));
}
