import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';

// The same path from src/ and from dist/.
const BUNDLE = fileURLToPath(new URL('../../dist/web/graphiql/', import.meta.url));

export async function registerGraphiql(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, { root: BUNDLE, prefix: '/graphiql', redirect: true });
}

export function sendGraphiql(reply: FastifyReply): FastifyReply {
  return reply.sendFile('index.html');
}
