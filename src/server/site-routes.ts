import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { RunQuery } from '../api/run-query.js';
import { ASSET_FOLDER, MANUAL_FOLDER } from '../site/assets.js';
import { livePage, liveStill, liveSubtitles, renderLivePage } from '../site/live.js';
import type { Page } from '../site/page.js';
import { failurePage, notFoundPage } from '../site/pages/problem.js';
import { paths } from '../site/paths.js';
import { originOf } from './access.js';
import { asAttachment } from './downloads.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  // An edit must show on the next visit.
  'cache-control': 'no-cache',
};

const SUBTITLE_TYPES = { srt: 'application/x-subrip; charset=utf-8', vtt: 'text/vtt; charset=utf-8' };

/** Answers every GET that no other route takes. */
export async function registerSite(
  app: FastifyInstance,
  queryFor: (request: FastifyRequest) => RunQuery,
  isEditable: boolean,
): Promise<void> {
  const folders = { [paths.asset('')]: ASSET_FOLDER, 'manual/': MANUAL_FOLDER };
  // One route for each file, so that any other address gets the site's own 404 page.
  for (const [prefix, root] of Object.entries(folders))
    await app.register(fastifyStatic, { root, prefix: `/${prefix}`, wildcard: false, decorateReply: false });

  app.get<{ Params: { '*': string } }>('/*', { errorHandler: sendFailure }, async (request, reply) => {
    const [query, path] = [queryFor(request), request.params['*']];
    const subtitles = await liveSubtitles(query, path);
    if (subtitles) {
      const type = SUBTITLE_TYPES[path.endsWith('.srt') ? 'srt' : 'vtt'];
      return asAttachment(reply.headers(HEADERS), subtitles.name, type).send(subtitles.text);
    }
    const still = await liveStill(query, path);
    if (still) return reply.headers(HEADERS).type('image/svg+xml').send(still);
    const page = await livePage(query, path, new URL(request.url, originOf(request)).searchParams);
    return sendPage(reply.code(page ? 200 : 404), page ?? notFoundPage(), isEditable);
  });
}

function sendPage(reply: FastifyReply, page: Page, isEditable = false): FastifyReply {
  return reply.headers(HEADERS).type('text/html; charset=utf-8').send(renderLivePage(page, isEditable));
}

function sendFailure(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  console.error(`Could not make the page ${request.url}:`, error);
  sendPage(reply.code(500), failurePage());
}
