import fc from 'fast-check';
import { catalogsToClose } from '../../support/temp.js';
import { workbench } from '../../support/workbench.js';
import { Run } from './actions.js';
import { NAMES, STOCK, WORDS } from './values.js';

const WEIGHTS = {
  set: 9,
  remove: 3,
  patchGame: 2,
  doAndUndo: 3,
  undoEarlier: 2,
  sendElsewhere: 1,
  editSource: 2,
  editSheet: 3,
  merge: 1,
  removeAndRestore: 1,
};

const anAction = fc.record({
  kind: fc.oneof(
    ...Object.entries(WEIGHTS).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight })),
  ),
  inner: fc.constantFrom('set', 'remove', 'merge'),
  mod: fc.constantFrom('one', 'one', 'two'),
  name: fc.constantFrom(...NAMES, ...WORDS),
  stock: fc.constantFrom(...Object.keys(STOCK)),
  side: fc.constantFrom('A', 'B'),
  form: fc.constantFrom('mod', 'source'),
  isZip: fc.boolean(),
  pick: fc.nat(99),
});

export async function runSeed(seed) {
  const actions = fc.sample(fc.noBias(anAction), { seed, numRuns: 14 });
  const run = new Run(await workbench());
  await run.bench.catalog.import(run.gameFolder);
  for (const mod of Object.keys(run.state.mods)) await run.bench.mutate(`collectionCreate(name: "${mod}")`);
  for (const [step, action] of [...actions, { ...actions[0], kind: 'sendElsewhere' }].entries()) {
    await run.take(action).catch((error) => {
      throw new Error(
        `Step ${step}, ${Object.values(action)}, on ${JSON.stringify(run.state.mods)}\n${error.stack}`,
      );
    });
  }
  // Closing costs a garbage collection, which many can share.
  if (catalogsToClose.length > 20)
    await Promise.all(catalogsToClose.splice(0).map((catalog) => catalog.close()));
}
