import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { RunQuery } from '../api/run-query.js';
import { ASSET_FOLDER, ASSET_TYPES } from '../site/assets.js';
import { livePage, liveSubtitles, renderLivePage } from '../site/live.js';
import type { Page } from '../site/page.js';
import { failurePage, notFoundPage } from '../site/pages/problem.js';
import { paths } from '../site/paths.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  // An edit must show on the next visit.
  'cache-control': 'no-cache',
};

const SUBTITLE_TYPES = { srt: 'application/x-subrip; charset=utf-8', vtt: 'text/vtt; charset=utf-8' };

interface PageRoute {
  Params: { '*': string };
  Querystring: { q?: string | string[] };
}

/** Answers every GET that no other route takes. */
export function registerSite(app: FastifyInstance, queryFor: (request: FastifyRequest) => RunQuery): void {
  for (const [name, type] of Object.entries(ASSET_TYPES)) {
    app.get(`/${paths.asset(name)}`, async (_request, reply) =>
      reply
        .headers(HEADERS)
        .type(type)
        .send(await readFile(join(ASSET_FOLDER, name))),
    );
  }

  app.get<PageRoute>('/*', { errorHandler: sendFailure }, async (request, reply) => {
    const [query, path] = [queryFor(request), request.params['*']];
    const subtitles = await liveSubtitles(query, path);
    if (subtitles) {
      return reply
        .headers({ ...HEADERS, 'content-disposition': `attachment; filename="${subtitles.name}"` })
        .type(SUBTITLE_TYPES[path.endsWith('.srt') ? 'srt' : 'vtt'])
        .send(subtitles.text);
    }
    const page = await livePage(query, path, [request.query.q ?? ''].flat().join(' '));
    return sendPage(reply.code(page ? 200 : 404), page ?? notFoundPage());
  });
}

function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  return reply.headers(HEADERS).type('text/html; charset=utf-8').send(renderLivePage(page));
}

function sendFailure(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  console.error(`Could not make the page ${request.url}:`, error);
  sendPage(reply.code(500), failurePage());
}
