import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { routes, select as selectAny, serveCopies } from '../support/every-field.js';

// These come from the code, not from the catalog.
const FIXED_TYPES = ['ScriptCommand', 'FlagDefinition'];
// These read whole files, and take them a scene or a model at a time to bound their memory.
const FILE_READERS =
  /^(Gta4Scene\.shots|\w+Scene\.storyboard|Model\.files|\w+\.glb|AnimationFile\.suggestion)$/;
// These go through the changes of one mod, scene or action, and their cost allows for that.
const HISTORY_READERS =
  /^(Collection\.(modUrl|changeList|gameConflicts)|\w+Scene\.wordChanges|Change\.(changed|inWords))$/;

const select = (type, field, selection) =>
  [FILE_READERS, HISTORY_READERS].some((readers) => readers.test(`${type.name}.${field.name}`))
    ? null
    : selectAny(type, field, selection);

describe('the number of SQL statements', () => {
  let small: Awaited<ReturnType<typeof serveCopies>>;
  let large: typeof small;
  beforeAll(async () => {
    [small, large] = [await serveCopies(1), await serveCopies(3)];
  });
  afterAll(() => Promise.all([small.close(), large.close()]));

  it.each(routes(select).filter(({ name }) => !FIXED_TYPES.includes(name)))(
    'does not grow with the rows, for any field of $name',
    async ({ name, type, route }) => {
      const counted = route('row: __typename');
      const [few, many] = [await small.ask(counted), await large.ask(counted)];
      expect(few.rows).toBeGreaterThan(0);
      // A root query has one connection, however long it is, and a game has one map.
      if (!/^(Query|PageInfo|SearchGroup|GameMap|Door|Light|\w+Connection)$/.test(name))
        expect(many.rows).toBeGreaterThan(few.rows);

      const growing = [];
      for (const field of Object.values(type.getFields())) {
        const selection = select(type, field, '__typename');
        if (selection === null) continue;
        const [before, after] = [await small.ask(route(selection)), await large.ask(route(selection))];
        if (after.statements > before.statements)
          growing.push(`${field.name}: ${before.statements} to ${after.statements}`);
      }
      expect(growing).toEqual([]);
    },
  );

  // It reads whole files, and takes them a scene at a time to bound its memory.
  it('grows only for diff, by a few for each added scene', async () => {
    const document = '{ diff(from: "sa", to: "mod0-sa") { scenes { row: diff } } }';
    const [few, many] = [await small.ask(document), await large.ask(document)];
    expect(many.rows).toBeGreaterThan(few.rows);
    expect(many.statements - few.statements).toBeLessThanOrEqual(8 * (many.rows - few.rows));
  });
});
