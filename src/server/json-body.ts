import type { FastifyInstance } from 'fastify';
import { HttpError } from './http-error.js';

// Parsed, each value takes some sixty bytes, so a body within the size limit could still fill the memory.
const MOST_VALUES = 1_000_000;

/** Counts the marks that begin a value. Those within strings count too, but base64 has none. */
function hasTooManyValues(json: string): boolean {
  if (json.length < MOST_VALUES) return false;
  const marks = /[[{,]/g;
  let count = 0;
  while (count <= MOST_VALUES && marks.test(json)) count++;
  return count > MOST_VALUES;
}

/** Bodies are JSON and nothing else. No HTML form can send that. */
export function registerJsonBody(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, json, done) => {
    if (!hasTooManyValues(json)) return void parse(request, json, done);
    const message = `The limit for a request body is ${MOST_VALUES.toLocaleString('en')} JSON values.`;
    done(new HttpError(413, 'TOO_LARGE', message));
  });
}
