import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import semver from 'semver';

const json = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url), 'utf8'));

test('every locked package accepts each version of Node that we name', () => {
  const ours = json('package.json').engines.node.split('||');
  const refusing = Object.entries(json('package-lock.json').packages)
    .filter(([, { engines }]) => engines?.node && !ours.every((own) => semver.subset(own, engines.node)))
    .map(([path]) => path);
  // Prisma's command line pins this one, for a local Postgres that we never start. It is not shipped.
  expect(refusing).toEqual(['node_modules/@prisma/streams-local']);
});
