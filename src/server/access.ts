import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { FastifyRequest } from 'fastify';
import { HttpError } from './http-error.js';

export interface AccessOptions {
  /** The address to listen on. */
  host: string;
  readOnly?: boolean;
  /** With one, mutations need it, wherever the server listens. */
  token?: string;
  /** Origins whose pages may call the API. */
  cors?: string[];
  /** Further names by which the server may be reached, as behind a proxy. */
  allowHost?: string[];
  /** What those without the token may see. */
  collection?: string[];
  withFiles?: boolean;
}

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** The host name in a Host header, less its port and brackets; null for one that is malformed. */
function hostNameIn(header: string): string | null {
  const [, name, bracketed] = /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::\d{1,5})?$/i.exec(header) ?? [];
  return (name ?? bracketed)?.toLowerCase() ?? null;
}

/** DNS rebinding needs a name that the attacker owns. An address cannot be rebound. */
function isOwnName(name: string, { host, allowHost = [] }: AccessOptions): boolean {
  if (isLoopback(name) || allowHost.some((allowed) => allowed.toLowerCase() === name)) return true;
  const machine = hostname().toLowerCase();
  return (
    !isLoopback(host) &&
    (isIP(name) !== 0 || [host.toLowerCase(), machine, `${machine}.local`].includes(name))
  );
}

/** The refusal for a request that a page of another site made, directly or by DNS rebinding; else null. */
export function refusalOfForeign({ headers }: FastifyRequest, options: AccessOptions): HttpError | null {
  const { host = '', origin } = headers;
  const name = hostNameIn(host);
  if (!name || !isOwnName(name, options)) {
    return new HttpError(
      403,
      'FORBIDDEN_HOST',
      'This server does not answer to that host name. Start it with --allow-host NAME if it should.',
    );
  }
  const isOwnOrigin = [`http://${host}`, `https://${host}`].some((own) => own.toLowerCase() === origin);
  if (origin !== undefined && !isOwnOrigin && !options.cors?.includes(origin)) {
    return new HttpError(
      403,
      'FORBIDDEN_ORIGIN',
      'Pages of other sites may not use this server. Start it with --cors ORIGIN if they should.',
    );
  }
  return null;
}

/** Where the client reached us, for links. The Host header has been checked by now. */
export function originOf({ headers }: FastifyRequest): string {
  return `${headers['x-forwarded-proto'] === 'https' ? 'https' : 'http'}://${headers.host}`;
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Whether it is meant for others. A further host name means a proxy or tunnel, which puts even loopback in their reach. */
export function isShared({ host, allowHost = [], collection }: AccessOptions): boolean {
  return !isLoopback(host) || allowHost.length > 0 || collection !== undefined;
}

export function takesMutations(options: AccessOptions): boolean {
  return !options.readOnly && (!isShared(options) || Boolean(options.token));
}

export const isSameSecret = (offered: string, secret: string): boolean =>
  timingSafeEqual(digestOf(offered), digestOf(secret));

export function bearsToken(authorization: string | undefined, token: string): boolean {
  return isSameSecret(/^Bearer +(.*)$/i.exec(authorization ?? '')?.[1] ?? '', token);
}

export function refuseMutation(authorization: string | undefined, options: AccessOptions): void {
  if (!takesMutations(options)) {
    const reason = options.readOnly
      ? 'It was started with --read-only.'
      : 'Since it is meant for others, it takes mutations only when started with --token.';
    throw new HttpError(403, 'READ_ONLY', `This server is read-only. ${reason}`);
  }
  if (options.token && !bearsToken(authorization, options.token)) {
    throw new HttpError(
      401,
      'UNAUTHENTICATED',
      'Mutations need the header "Authorization: Bearer TOKEN", with the token that the server was given.',
    );
  }
}
