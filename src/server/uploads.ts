import multipart from '@fastify/multipart';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { importReceived } from '../catalog/actions/import.js';
import type { Store } from '../catalog/db/store.js';
import type { ImportOptions } from '../catalog/import/import-run.js';
import { requireCollectionName } from '../core/collection-names.js';
import { Inbox } from '../disk/receive.js';
import { refuseMutation, type AccessOptions } from './access.js';
import { HttpError } from './http-error.js';

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    // Not from the editor, which escapes a path so that its slashes arrive.
    return name;
  }
}

const side = z.enum(['A', 'B']);
const optionsShape = z.object({
  into: z.string().optional(),
  dryRun: z.stringbool().optional(),
  prefer: side.optional(),
  /** Each is a side, a colon and a conflict's id. */
  choice: z.preprocess((given) => [given].flat(), z.array(z.string().regex(/^[AB]:/))).optional(),
});

function optionsIn(query: unknown): ImportOptions {
  const { data, error } = optionsShape.safeParse(query);
  if (!data) throw new HttpError(400, 'INVALID_VALUE', z.prettifyError(error));
  const { choice, into, ...rest } = data;
  const choices = choice?.map((text) => ({ side: side.parse(text[0]), id: text.slice(2) }));
  return { ...rest, choices, into: into && requireCollectionName(into) };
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
    scope.post('/uploads', async (request) => {
      const options = optionsIn(request.query);
      const inbox = new Inbox();
      try {
        for await (const { filename, file } of request.files()) await inbox.receive(decoded(filename), file);
        return { data: await importReceived(store, inbox.folder, options) };
      } finally {
        inbox.remove();
      }
    });
  });
}
