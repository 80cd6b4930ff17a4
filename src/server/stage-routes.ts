import type { FastifyInstance } from 'fastify';
import { STAGE_SUBJECTS, stageFile } from '../catalog/contents/look-ups/index.js';
import type { Store } from '../catalog/db/store.js';
import { catalogWithFiles } from './audience.js';
import { HttpError } from './http-error.js';
import { etagOf, ResponseCache } from './response-cache.js';

const CONTENT_TYPE = 'application/octet-stream';

function wholeNumberIn(query: Record<string, unknown>, name: string): number | undefined {
  const value = query[name] === undefined ? undefined : Number(query[name]);
  if (value === undefined || Number.isInteger(value)) return value;
  throw new HttpError(400, 'INVALID_VALUE', `A ${name} is a whole number.`);
}

/** A stage changes with the models around its scene, so a browser keeps it and asks whether it still holds. */
export function registerStages(app: FastifyInstance, store: Store): void {
  const cache = new ResponseCache(store);
  for (const subject of STAGE_SUBJECTS) {
    app.get<{ Params: { '*': string }; Querystring: Record<string, unknown> }>(
      `/stages/${subject}/*`,
      async (request, reply) => {
        const { params, query, headers } = request;
        const catalog = catalogWithFiles(request);
        const key = `${catalog.isExcerpt} ${request.url}`;
        const choice = { revision: wholeNumberIn(query, 'revision'), set: wholeNumberIn(query, 'set') };
        const { response: kept, version } = cache.lookUp(key);
        let response = kept;
        if (!response) {
          const body = await catalog.read((db) => stageFile(db, subject, params['*'], choice));
          cache.keep(key, version, (response = { body, contentType: CONTENT_TYPE, etag: etagOf(body) }));
        }
        reply.headers({ etag: response.etag, 'cache-control': 'no-cache' });
        if (headers['if-none-match'] === response.etag) return reply.code(304).send();
        return reply.type(response.contentType).send(response.body);
      },
    );
  }
}
