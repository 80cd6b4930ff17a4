import { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ZipFile } from 'yazl';
import { download, EXPORT_FORMS } from '../catalog/actions/export.js';
import { fileByHash } from '../catalog/contents/look-ups/history.js';
import { findAsset, requireCollection, textFileAt } from '../catalog/contents/look-ups/index.js';
import type { Output } from '../disk/output.js';
import { asBuffer } from '../kinds/codecs.js';
import { gxtFile } from '../kinds/gxt.js';
import { stemOf } from '../scenes/scene-file.js';
import { takesMutations, type AccessOptions } from './access.js';
import { catalogWithFiles } from './audience.js';
import { HttpError } from './http-error.js';

/** Always a download, so that no file can run as a page of ours. */
export function asAttachment(
  reply: FastifyReply,
  name: string,
  type = 'application/octet-stream',
): FastifyReply {
  return reply.type(type).header('content-disposition', contentDisposition(name));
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

export function registerDownloads(app: FastifyInstance, access: AccessOptions): void {
  app.get<{ Params: { sha256: string; name: string } }>('/files/:sha256/:name', async (request, reply) => {
    const { params } = request;
    const bytes = await fileByHash(catalogWithFiles(request).reader, params.sha256);
    if (!bytes) throw new HttpError(404, 'NOT_FOUND', 'The catalog has no such file.');
    return asAttachment(reply, params.name).header('etag', `"${params.sha256}"`).send(bytes);
  });

  app.get<{ Params: { collection: string; revision: string; name: string } }>(
    '/texts/:collection/:revision/:name',
    async (request, reply) => {
      const [{ collection, revision, name }, { reader }] = [request.params, catalogWithFiles(request)];
      const asset = findAsset(
        reader,
        requireCollection(reader, collection).name,
        gxtFile.assetKind,
        stemOf(name),
      );
      const file = asset && /^\d{1,9}$/.test(revision) && textFileAt(reader, asset, Number(revision));
      if (!file) throw new HttpError(404, 'NOT_FOUND', 'The catalog has no such text.');
      return asAttachment(reply, name).send(asBuffer(file.bytes));
    },
  );

  app.get<{
    Params: { collection: string; form: string };
    Querystring: { name?: unknown; ship?: string | string[]; try?: unknown };
  }>('/downloads/:collection/:form', async (request, reply) => {
    const [{ params, query }, store] = [request, catalogWithFiles(request)];
    const form = EXPORT_FORMS.find((known) => known === params.form);
    if (!form) throw new HttpError(404, 'NOT_FOUND', `A download is one of: ${EXPORT_FORMS.join(', ')}.`);
    const name = typeof query.name === 'string' ? query.name : undefined;
    const made = await download(store, params.collection, form, {
      name,
      ship: [query.ship ?? []].flat(),
      try: query.try === 'true',
      mayWrite: takesMutations(access) && !store.isExcerpt,
    });
    const { content } = made;
    if (Array.isArray(content)) return asAttachment(reply, made.name, 'application/zip').send(zipOf(content));
    return asAttachment(reply, made.name).header('content-length', content.size).send(streamOf(content));
  });
}
