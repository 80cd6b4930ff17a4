import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ZipFile } from 'yazl';
import type { Store } from '../catalog/database/store.js';
import { EXPORT_FORMS, exportAs } from '../catalog/export/export.js';
import type { Output } from '../disk/output.js';
import { fileByHash } from '../catalog/look-ups/history.js';
import { HttpError } from './http-error.js';

/** Always a download, so that no file can run as a page of ours. */
function asAttachment(reply: FastifyReply, name: string, type = 'application/octet-stream'): FastifyReply {
  const plain = name.replace(/[^\w .@-]/g, '_');
  const encoded = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  const exact = plain === name ? '' : `; filename*=UTF-8''${encoded}`;
  return reply.type(type).header('content-disposition', `attachment; filename="${plain}"${exact}`);
}

const streamOf = (output: Output): Readable => Readable.from(output.chunks(), { objectMode: false });

function zipOf(outputs: Output[]): Readable {
  const zip = new ZipFile();
  const stream = zip.outputStream as Readable;
  const fail = (error: Error): void => void stream.destroy(error);
  zip.on('error', fail);
  for (const output of outputs) {
    // Stored, not deflated: the link is usually local, and a game's archive is large.
    zip.addReadStreamLazy(output.path, { size: output.size, compress: false }, (use) =>
      use(null, streamOf(output).on('error', fail)),
    );
  }
  zip.end();
  return stream;
}

export function registerDownloads(app: FastifyInstance, { reader }: Store): void {
  app.get<{ Params: { sha256: string; name: string } }>('/files/:sha256/:name', ({ params }, reply) => {
    const bytes = fileByHash(reader, params.sha256);
    if (!bytes) throw new HttpError(404, 'NOT_FOUND', 'The catalog has no such file.');
    return asAttachment(reply, params.name).header('etag', `"${params.sha256}"`).send(bytes);
  });

  app.get<{ Params: { collection: string; form: string }; Querystring: { name?: unknown } }>(
    '/downloads/:collection/:form',
    async ({ params, query }, reply) => {
      const form = EXPORT_FORMS.find((known) => known === params.form);
      if (!form) throw new HttpError(404, 'NOT_FOUND', `A download is one of: ${EXPORT_FORMS.join(', ')}.`);
      const name = typeof query.name === 'string' ? query.name : undefined;
      const { outputs } = await exportAs(reader, form, [params.collection], name);

      const [only] = outputs;
      if (only && outputs.length === 1 && form !== 'files') {
        return asAttachment(reply, posix.basename(only.path))
          .header('content-length', only.size)
          .send(streamOf(only));
      }
      return asAttachment(reply, `${name ?? params.collection}.zip`, 'application/zip').send(zipOf(outputs));
    },
  );
}
