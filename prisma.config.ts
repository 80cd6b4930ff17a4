import { defineConfig } from 'prisma/config';

// These commands never run the schema engine, yet the CLI insists on downloading it first.
if (['generate', 'validate', 'format'].includes(process.argv[2] ?? '')) {
  process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;
}

export default defineConfig({
  schema: 'prisma/schema.prisma',
  migrations: { path: 'prisma/migrations' },
  datasource: { url: `file:${process.env.CUTSCENES_DB ?? 'cutscenes.db'}` },
});
