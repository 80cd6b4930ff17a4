import assert from 'node:assert/strict';
import { CLI, race, run } from '../measure.mjs';

// Node reads these certificates as it starts, which would double the side that we are compared with.
delete process.env.NODE_EXTRA_CA_CERTS;

const node = (...args) => run(process.execPath, args);

export async function startUp(workspace) {
  const db = ['--db', await workspace.catalog('small')];
  const found = await node(CLI, 'search', 'cs', '--kind', 'model', '--json', ...db);
  const [{ title: model }] = JSON.parse(found.stdout);
  const uses = () => node(CLI, 'uses', model, ...db);
  assert.match((await uses()).stdout, /^ID .*\n\w+\//);

  const ms = await race(
    { bare: () => node('-e', '0'), help: () => node(CLI, '--help'), uses },
    { warmUps: 3, rounds: 40 },
  );
  const against = 'node -e 0';
  return [
    { work: 'cutscenes --help, whole process', against, ms: [ms.help, ms.bare], most: 2 },
    { work: 'cutscenes uses, whole process', against, ms: [ms.uses, ms.bare], most: 3.5 },
  ];
}
