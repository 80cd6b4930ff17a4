import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { applyEdits } from '../../src/scenes/edits/index.js';
import { mergeScenes } from '../../src/scenes/merge/merge-scenes.js';
import { Merger } from '../../src/scenes/merge/three-way.js';
import { openScene } from '../../src/scenes/scene.js';
import { classicScene, gta4Cut } from '../support/made-up-games.js';

const bytesOfScene = (scene) =>
  Object.fromEntries(scene.files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString('latin1')]));
const open = (game, files) =>
  openScene(
    'yard',
    game,
    Object.entries(files).map(([name, bytes]) => ({ name, slot: name, bytes })),
  );
const point = (x) => ({ x, y: 0, z: 1 });

const classic = applyEdits(
  open('SAN_ANDREAS', classicScene('yard', { models: ['csa', 'csb', 'csc'], keys: ['K1', 'K2', 'K3'] })),
  [
    { attachmentsSet: { rows: [{ parent: 1, child: 2, boneId: 7 }] } },
    { shotSplit: { atMs: 3000 } },
    { shotSplit: { atMs: 6000 } },
  ],
);
const gta4 = applyEdits(
  open('GTA4', { 'yard.cut': gta4Cut('yard', { model: 'csa', keys: ['K1', 'K2', 'K3'] }) }),
  [
    { castAdd: { model: 'csb', animation: 'csb' } },
    { castAdd: { model: 'csc', animation: 'csc' } },
    { variationsSet: { rows: [{ subject: 2, component: 1, drawable: 0, texture: 0 }] } },
  ],
);

// Each touches a record that no other does, and means the same whatever was done before it.
const SHARED = [
  (n) => ({ subtitleUpdate: { ofKey: 'K1', startMs: 1200 + n } }),
  (n) => ({ subtitleUpdate: { ofKey: 'K1', durationMs: 100 + n } }),
  () => ({ subtitleRemoveByKey: { key: 'K2' } }),
  (n) => ({ subtitleAdd: { key: 'NEW1', startMs: 4000 + n, durationMs: 50 } }),
  (n) => ({ subtitleAdd: { key: 'NEW2', startMs: 3000 + n, durationMs: 50 } }),
  () => ({ castRemove: { index: 0 } }),
  (n) => ({ modelReplace: { from: 'csb', to: `csb${n}` } }),
  (n) => ({ modelReplace: { from: 'csc', to: `csc${n}` } }),
  (n) => ({ castAdd: { model: `csd${n}`, animation: 'csd' } }),
  (n) => ({ offsetSet: { section: 0, to: point(n) } }),
];
const CASES = [
  [
    'San Andreas',
    classic,
    [
      ...SHARED,
      (n) => ({ shotViewSet: { shot: 0, end: { position: point(-n - 5) } } }),
      (n) => ({ shotViewSet: { shot: 2, start: { fov: 20 + n } } }),
      (n) => ({ animationRename: { from: 'csb', to: `b${n}` } }),
      (n) => ({ animationCopy: { source: classic, animation: 'csa', as: `c${n}` } }),
      (n) => ({ extraColourSet: { to: n } }),
    ],
  ],
  [
    'GTA IV',
    gta4,
    [...SHARED, () => ({ flagAdd: { flag: 'LEAK_RADIO' } }), (n) => ({ partUpdate: { maxPeds: n } })],
  ],
];

function merged(base, a, b, choice?) {
  const merger = new Merger(() => choice);
  return { scene: mergeScenes(merger, { base, a, b }), conflicts: merger.conflicts };
}

describe.each(CASES)('%s', (_, base, edits) => {
  const dealt = fc
    .tuple(...edits.map(() => fc.tuple(fc.constantFrom('a', 'b', null), fc.integer({ min: 1, max: 30 }))))
    .map((deals) => {
      const of = (wanted) => deals.flatMap(([side, n], index) => (side === wanted ? [edits[index](n)] : []));
      return [of('a'), of('b')];
    });

  test('merging with an untouched scene, or with itself, changes nothing', () =>
    fc.assert(
      fc.property(dealt, ([own]) => {
        const a = applyEdits(base, own);
        for (const [x, y] of [
          [a, base],
          [base, a],
          [a, a],
        ])
          expect(bytesOfScene(merged(base, x, y).scene)).toEqual(bytesOfScene(a));
      }),
    ));

  test('disjoint edits give what applying both gives, in either order', () =>
    fc.assert(
      fc.property(dealt, ([first, second]) => {
        const [a, b, both] = [first, second, [...first, ...second]].map((own) => applyEdits(base, own));
        for (const { scene, conflicts } of [merged(base, a, b), merged(base, b, a)]) {
          expect(conflicts).toEqual([]);
          expect(bytesOfScene(scene)).toEqual(bytesOfScene(both));
        }
      }),
    ));
});

test.each([
  [
    'one field of a subtitle',
    classic,
    { subtitleUpdate: { ofKey: 'K1', startMs: 5 } },
    { subtitleUpdate: { ofKey: 'K1', startMs: 6 } },
    'subtitle K1',
  ],
  [
    'a removed subtitle',
    classic,
    { subtitleRemoveByKey: { key: 'K1' } },
    { subtitleUpdate: { ofKey: 'K1', startMs: 6 } },
    'subtitle K1',
  ],
  [
    'a removed member',
    classic,
    { castRemove: { index: 1 } },
    { modelReplace: { from: 'csb', to: 'csx' } },
    'cast member csb',
  ],
  [
    'a member that the other dresses',
    gta4,
    { castRemove: { index: 1 } },
    { propsSet: { rows: [{ subject: 1, propIndex: 0, anchor: 0 }] } },
    'cast member csb',
  ],
  [
    'one shot',
    classic,
    { shotViewSet: { shot: 1, end: { fov: 20 } } },
    { shotViewSet: { shot: 1, start: { roll: 9 } } },
    'shot at 3000 ms',
  ],
  [
    'two new sections',
    gta4,
    { sectionAdd: { durationMs: 100 } },
    { sectionAdd: { durationMs: 200 } },
    'section (part index 0, section index 1)',
  ],
])('%s is a conflict, and a choice takes that side whole', (_, base, first, second, subject) => {
  const sides = { A: applyEdits(base, [first]), B: applyEdits(base, [second]) };
  for (const choice of ['A', 'B']) {
    const { scene, conflicts } = merged(base, sides.A, sides.B, choice);
    expect(conflicts).toMatchObject([{ subject, choice }]);
    expect(bytesOfScene(scene)).toEqual(bytesOfScene(sides[choice]));
  }
});

test('a section that one side adds goes on with the model that the other swapped in', () => {
  const edits = [{ sectionAdd: { durationMs: 1000 } }, { modelReplace: { from: 'csb', to: 'csx' } }];
  const [a, b] = edits.map((edit) => applyEdits(gta4, [edit]));
  for (const { scene } of [merged(gta4, a, b), merged(gta4, b, a)])
    expect(bytesOfScene(scene)).toEqual(bytesOfScene(applyEdits(gta4, edits)));
});
