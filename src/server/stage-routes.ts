import type { FastifyInstance } from 'fastify';
import { STAGE_SUBJECTS, stageFile } from '../catalog/contents/look-ups/index.js';
import { catalogWithFiles } from './audience.js';
import { HttpError } from './http-error.js';
import { etagOf } from './response-cache.js';

const CONTENT_TYPE = 'application/octet-stream';

function wholeNumberIn(query: Record<string, unknown>, name: string): number | undefined {
  const value = query[name] === undefined ? undefined : Number(query[name]);
  if (value === undefined || Number.isInteger(value)) return value;
  throw new HttpError(400, 'INVALID_VALUE', `The ${name} is a whole number.`);
}

/** A stage changes with the models around its scene and with the game's folder, so a browser keeps it and asks whether it still holds. */
export function registerStages(app: FastifyInstance): void {
  for (const subject of STAGE_SUBJECTS) {
    app.get<{ Params: { '*': string }; Querystring: Record<string, unknown> }>(
      `/stages/${subject}/*`,
      async (request, reply) => {
        const { params, query, headers } = request;
        const catalog = catalogWithFiles(request);
        const choice = {
          revision: wholeNumberIn(query, 'revision'),
          set: wholeNumberIn(query, 'set'),
          area: wholeNumberIn(query, 'area'),
        };
        const body = await catalog.read((db) => stageFile(db, subject, params['*'], choice));
        const etag = etagOf(body);
        reply.headers({ etag, 'cache-control': 'no-cache' });
        return headers['if-none-match'] === etag
          ? reply.code(304).send()
          : reply.type(CONTENT_TYPE).send(body);
      },
    );
  }
}
