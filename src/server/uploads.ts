import { randomUUID } from 'node:crypto';
import multipart from '@fastify/multipart';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { importReceived } from '../catalog/actions/import.js';
import { requireCollection, requireGame } from '../catalog/contents/look-ups/index.js';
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
  /** What a new mod stands on. */
  game: z.string().optional(),
  dryRun: z.stringbool().optional(),
  prefer: side.optional(),
  /** Each is a side, a colon and a conflict's id. */
  choice: z.preprocess((given) => [given].flat(), z.array(z.string().regex(/^[AB]:/))).optional(),
});

function optionsIn(store: Store, query: unknown): ImportOptions {
  const { data, error } = optionsShape.safeParse(query);
  if (!data) throw new HttpError(400, 'INVALID_VALUE', z.prettifyError(error));
  const { choice, into, game, ...rest } = data;
  const choices = choice?.map((text) => ({ side: side.parse(text[0]), id: text.slice(2) }));
  const base = game === undefined ? undefined : requireCollection(store.reader, game);
  return {
    ...rest,
    choices,
    game: base && { game: requireGame(base), gameCollection: base.name },
    into: into && requireCollectionName(into),
  };
}

const KEPT_MS = 60 * 60 * 1000;
const MOST_KEPT = 4;

/** Uploads that wait for their user's word, so that a whole game is not sent twice. */
class KeptUploads {
  private readonly kept = new Map<string, { inbox: Inbox; timer: NodeJS.Timeout }>();

  keep(inbox: Inbox, id: string = randomUUID()): string {
    this.kept.set(id, { inbox, timer: setTimeout(() => this.take(id)?.remove(), KEPT_MS).unref() });
    for (const old of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.take(old)?.remove();
    return id;
  }

  take(id: string): Inbox | undefined {
    const { inbox, timer } = this.kept.get(id) ?? {};
    clearTimeout(timer);
    this.kept.delete(id);
    return inbox;
  }

  removeAll(): void {
    for (const id of this.kept.keys()) this.take(id)?.remove();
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
    const kept = new KeptUploads();
    scope.addHook('onClose', () => kept.removeAll());

    /** The files stay after a dry run, and where a conflict is open. */
    async function answer(inbox: Inbox, options: ImportOptions, id?: string): Promise<object> {
      let upload: string | undefined;
      try {
        const report = await importReceived(store, inbox.folder, options);
        if (options.dryRun || report.conflicts.some(({ choice }) => !choice)) upload = kept.keep(inbox, id);
        return { data: { ...report, upload } };
      } catch (error) {
        // Its user can choose again.
        if (id) upload = kept.keep(inbox, id);
        throw error;
      } finally {
        if (!upload) inbox.remove();
      }
    }

    scope.post('/uploads', async (request) => {
      const options = optionsIn(store, request.query);
      const inbox = new Inbox();
      try {
        for await (const { filename, file } of request.files()) await inbox.receive(decoded(filename), file);
      } catch (error) {
        inbox.remove();
        throw error;
      }
      return answer(inbox, options);
    });
    // Many choices would not fit into an address, so they may come as JSON.
    scope.post<{ Params: { id: string } }>('/uploads/:id', ({ params: { id }, query, body }) => {
      const options = optionsIn(store, Object.assign({}, query, body));
      const inbox = kept.take(id);
      if (!inbox)
        throw new HttpError(404, 'NOT_FOUND', 'The server no longer has these files. Send them again.');
      return answer(inbox, options, id);
    });
    scope.delete<{ Params: { id: string } }>('/uploads/:id', ({ params }, reply) => {
      kept.take(params.id)?.remove();
      return reply.code(204).send();
    });
  });
}
