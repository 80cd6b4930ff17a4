import type { FastifyInstance } from 'fastify';
import multipart from '@fastify/multipart';
import { requireCollectionName } from '../catalog/contents/collection-names.js';
import type { Store } from '../catalog/db/store.js';
import { importReceived } from '../catalog/import/import-files.js';
import { Inbox } from '../disk/receive.js';
import { type AccessOptions, refuseMutation } from './access.js';

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    // Not from the editor, which escapes a path so that its slashes arrive.
    return name;
  }
}

/** Takes files of any size as a stream, for which GraphQL is no way. It is guarded as a mutation is. */
export async function registerUploads(
  app: FastifyInstance,
  store: Store,
  access: AccessOptions,
): Promise<void> {
  await app.register(async (scope) => {
    scope.addHook('onRequest', (request, _, done) => {
      refuseMutation(request.headers.authorization, access);
      done();
    });
    await scope.register(multipart, {
      preservePath: true,
      limits: { fileSize: Infinity, parts: Infinity, fields: 0 },
    });
    scope.post<{ Querystring: { into?: unknown } }>('/uploads', async (request) => {
      const into =
        typeof request.query.into === 'string' ? requireCollectionName(request.query.into) : undefined;
      const inbox = new Inbox();
      try {
        for await (const { filename, file } of request.files()) await inbox.receive(decoded(filename), file);
        return { data: await importReceived(store, inbox.folder, { into }) };
      } finally {
        inbox.remove();
      }
    });
  });
}
