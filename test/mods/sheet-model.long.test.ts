// A translator and the mod's maker change the same lines in any order, against a model of a three-way merge.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { translatorsDesk } from '../support/sheets.js';

const KEYS = ['PRO_01', 'PRO_02'];
const STOCK = {
  ...{ 'PRO_01 start_ms': '0', 'PRO_01 duration_ms': '900', 'PRO_01 american': 'Home again.' },
  ...{ 'PRO_02 start_ms': '1000', 'PRO_02 duration_ms': '900', 'PRO_02 american': 'Not for long.' },
};
const CELLS = Object.keys(STOCK);

const cell = fc.constantFrom(...CELLS);
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ edit: cell }) },
  { weight: 3, arbitrary: fc.record({ type: cell }) },
  {
    weight: 3,
    arbitrary: fc.record({
      bring: fc.constantFrom([], ['--keep-edits'], ['--overwrite-edits']),
      thenUndo: fc.boolean(),
    }),
  },
  { weight: 1, arbitrary: fc.constant({ out: true }) },
);

test(
  'a sheet changes only what its user changed, and replaces no edit unasked',
  () =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps) => {
        const desk = await translatorsDesk();
        let [mod, base, rows] = [{ ...STOCK }, {}, []];
        const typed = (id) => rows.find(({ key }) => id.startsWith(key))[id.split(' ')[1]];
        for (const [at, { edit, type, bring, thenUndo, out }] of [{ out: true }, ...steps].entries()) {
          // No value comes twice, and starts fall on both sides of the other line's.
          const [key, column] = (edit ?? type ?? '').split(' ');
          const value = column === 'american' ? `Words ${at}` : String(((at * 700) % 1900) + at);
          if (out)
            [rows, base] = [
              parse(await desk.out('a.csv', 'm/prolog1'), { bom: true, columns: true }),
              { ...mod },
            ];
          if (type) rows.find((row) => row.key === key)[column] = value;
          if (edit) {
            mod[edit] = value;
            if (column === 'american') await desk.say('m', key, value);
            else
              await desk.change(
                'm/prolog1',
                `{ subtitleUpdate: { ofKey: "${key}", ${column.replace('_ms', 'Ms')}: ${value} } }`,
              );
          }
          if (!bring) continue;

          const changed = CELLS.filter((id) => typed(id) !== base[id]);
          const clashing = changed.filter((id) => mod[id] !== base[id]);
          const isRefused = clashing.length > 0 && bring.length === 0;
          const taken = isRefused
            ? []
            : changed.filter((id) => bring[0] !== '--keep-edits' || !clashing.includes(id));
          const { status } = await desk.bring('a.csv', stringify(rows.reverse(), { header: true }), ...bring);
          expect(status).toBe(isRefused ? 1 : 0);
          if (taken.length > 0 && thenUndo) await desk.run('undo');
          else if (!isRefused) {
            mod = { ...mod, ...Object.fromEntries(taken.map((id) => [id, typed(id)])) };
            base = Object.fromEntries(CELLS.map((id) => [id, typed(id)]));
          }
          const expected = KEYS.map((own) =>
            [own, ...CELLS.filter((id) => id.startsWith(own)).map((id) => mod[id])].join(' '),
          );
          expect((await desk.shown()).sort()).toEqual(expected);
        }
      }),
      { numRuns: 15, endOnFailure: true },
    ),
  240_000,
);
