// Usage: npm run migration -- NAME
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { MIGRATIONS, schemaDrift } from './schema-drift.mjs';

const name = process.argv[2] ?? '';
if (!/^\w+$/.test(name)) {
  console.error('Usage: npm run migration -- NAME');
  process.exit(2);
}

const sql = await schemaDrift();
if (sql === null) {
  console.log('The migrations already match schema.prisma.');
} else {
  const number = Math.max(...readdirSync(MIGRATIONS).map((entry) => parseInt(entry) || 0)) + 1;
  const folder = new URL(`${String(number).padStart(4, '0')}_${name}/`, MIGRATIONS);
  mkdirSync(folder);
  writeFileSync(new URL('migration.sql', folder), sql);
  console.log(`Wrote ${fileURLToPath(folder)}migration.sql`);
}
