import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cutscenes } from './cli.js';
import { tempDb } from './temp.js';

const cwd = fileURLToPath(new URL('../fixtures/cases', import.meta.url));

export const caseFile = (path) => readFileSync(join(cwd, path));
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

/** Runs commands among the fixtures, on a new catalog that holds their small game unless told otherwise. */
export async function casesCatalog({ hasGame = true } = {}) {
  const db = tempDb();
  const run = (...args) => cutscenes(args, { cwd, db: args[0] === 'check' ? undefined : db });
  const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
  const query = async (text) => {
    const { data, errors } = JSON.parse((await run('query', text)).stdout);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  };
  const textOf = async (key, collection = 'm') =>
    (await query(`{ gameText(collection: "${collection}", key: "${key}") { text } }`)).gameText.map(
      ({ text }) => text,
    );
  if (hasGame) await run('import', 'game');
  return { run, json, query, textOf };
}
