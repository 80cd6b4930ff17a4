import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { HttpError } from './http-error.js';

// Parsed, each value takes some sixty bytes, so a body within the size limit could still fill the memory.
const MOST_VALUES = 1_000_000;
const DEEPEST = 64;

/** Counts the marks that begin a value. Those within strings count too, but base64 has none. */
function hasTooManyValues(json: string): boolean {
  if (json.length < MOST_VALUES) return false;
  const marks = /[[{,]/g;
  let count = 0;
  while (count <= MOST_VALUES && marks.test(json)) count++;
  return count > MOST_VALUES;
}

function isNestedPast(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isNestedPast(levels - 1, inner));
}

const tooLarge = (limit: string): HttpError =>
  new HttpError(413, 'TOO_LARGE', `The limit for a request body is ${limit}.`);

/** Bodies are JSON and nothing else. No HTML form can send that. */
export function registerJsonBody(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, json, done) => {
    if (hasTooManyValues(json)) return done(tooLarge(`${MOST_VALUES.toLocaleString('en')} JSON values`));
    void parse(request, json, (error, body: unknown) =>
      done(isNestedPast(DEEPEST, body) ? tooLarge(`${DEEPEST} levels of nesting`) : error, body),
    );
  });
}

const PAUSE_MS = 500;

/** Most clients read no answer until they have sent everything, and would see only a broken pipe. */
export function discardBody(request: IncomingMessage): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, request.complete ? 0 : PAUSE_MS);
    request
      .on('data', () => timer.refresh())
      .once('end', resolve)
      .resume();
  });
}
