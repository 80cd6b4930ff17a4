import type { FastifyInstance } from 'fastify';
import parseRange from 'range-parser';
import { playableTrackOf } from '../catalog/actions/sound.js';
import { asBuffer } from '../kinds/codecs.js';
import { catalogWithFiles } from './audience.js';

const CONTENT_TYPES = { ogg: 'audio/ogg', mp3: 'audio/mpeg', wav: 'audio/wav' };

/** Without ranges a browser cannot seek, and takes an Ogg for shorter than it is. */
export function registerSounds(app: FastifyInstance): void {
  app.get<{ Params: { collection: string; name: string } }>(
    '/sounds/:collection/:name',
    async (request, reply) => {
      const { params, headers } = request;
      const { track, bytes } = await catalogWithFiles(request).read((db) =>
        playableTrackOf(db, `${params.collection}/${params.name}`),
      );
      const etag = `"${track.version}"`;
      reply.headers({ etag, 'accept-ranges': 'bytes', 'cache-control': 'private, no-cache' });
      if (headers['if-none-match'] === etag) return reply.code(304).send();
      const isSame = (headers['if-range'] ?? etag) === etag;
      const ranges =
        isSame && headers.range ? parseRange(bytes.length, headers.range, { combine: true }) : undefined;
      if (ranges === -1) return reply.code(416).header('content-range', `bytes */${bytes.length}`).send();
      reply.type(CONTENT_TYPES[track.format]);
      const range = Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 && ranges[0];
      if (!range) return reply.send(asBuffer(bytes));
      reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${bytes.length}`);
      return reply.send(asBuffer(bytes.subarray(range.start, range.end + 1)));
    },
  );
}
