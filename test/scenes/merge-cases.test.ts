import { describe, expect, test } from '@jest/globals';
import { mergeScenes } from '../../src/scenes/merge/merge-scenes.js';
import { Merger } from '../../src/scenes/merge/three-way.js';
import { classicScene } from '../support/made-up-games.js';
import { edited, sceneOf, textOf } from '../support/open-scene.js';
import { cameraFile, classicCut, crlf, gta4Part } from '../support/scene-text.js';

function merged(base, a, b, choice?) {
  const merger = new Merger(() => choice);
  const scene = mergeScenes(merger, { base, a, b });
  return { scene, subjects: merger.conflicts.map(({ subject }) => subject) };
}

/** Either way round, with no conflict. */
function expectMerge([base, a, b], text, role = 'cut') {
  for (const { scene, subjects } of [merged(base, a, b), merged(base, b, a)])
    expect([textOf(scene, role), subjects]).toEqual([text, []]);
}

/** Each choice gives that side's file. */
function expectConflict([base, a, b], subject, role = 'cut') {
  for (const [choice, side] of [
    ['A', a],
    ['B', b],
  ]) {
    const { scene, subjects } = merged(base, a, b, choice);
    expect([textOf(scene, role), subjects]).toEqual([textOf(side, role), [subject]]);
  }
}

const cuts = (...all) =>
  all.map((sections) =>
    sceneOf('SAN_ANDREAS', { cut: typeof sections === 'string' ? sections : classicCut(sections) }),
  );

describe('a classic cast', () => {
  const cast = (...rows) => ({ model: ['1, carl, carl', ...rows.map((row) => `1, ${row}`)] });

  test("one side's model and the other's animation are one actor's", () =>
    expectMerge(cuts(cast('dog, sit'), cast('cat, sit'), cast('dog, run')), classicCut(cast('cat, run'))));

  test('an actor whose model and animation both sides change is a conflict', () =>
    expectConflict(cuts(cast('dog, sit'), cast('cat, purr'), cast('fox, run')), 'cast member dog'));

  test('it is one also where both add an actor beside it', () => {
    const sides = cuts(cast('dog, sit'), cast('cat, purr', 'hat, hat'), cast('fox, run', 'box, box'));
    const { scene, subjects } = merged(...sides, 'B');
    expect(subjects).toEqual(['cast member dog']);
    expect(textOf(scene)).toBe(classicCut(cast('fox, run', 'hat, hat', 'box, box')));
  });

  test('two new actors that play one animation are a conflict', () =>
    expectConflict(cuts(cast(), cast('cat, sit'), cast('dog, sit')), 'cast member cat'));

  test('of two actors that are alike, each keeps its own changes', () =>
    expectMerge(
      cuts(cast('cue, cue', 'cue, cue'), cast('bat, cue', 'cue, cue'), cast('cue, cue', 'cue, spin')),
      classicCut(cast('bat, cue', 'cue, spin')),
    ));

  test('a changed actor takes a new attachment, by its new number', () =>
    expectMerge(
      cuts(
        cast('dog, sit'),
        { model: ['1, hat, hat', ...cast('cat, purr').model] },
        { ...cast('dog, sit'), attach: ['0,1,5'] },
      ),
      classicCut({ model: ['1, hat, hat', ...cast('cat, purr').model], attach: ['1,2,5'] }),
    ));

  test('a row that is commented out keeps its number', () => {
    const model = ['#1, old, old', '1, dog, sit'];
    expectMerge(
      cuts({ model }, { model: ['1, hat, hat', ...model] }, { model, attach: ['1,0,5'] }),
      classicCut({ model: ['1, hat, hat', ...model], attach: ['2,1,5'] }),
    );
  });

  test.each([
    ['changed', ['0,3,5'], ['1,3,5'], ['2,3,6']],
    ['new', [], ['1,3,5'], ['2,3,5']],
  ])('two %s parents of one attachment are a conflict', (_, ...sides) => {
    const all = cuts(...sides.map((attach) => ({ ...cast('a, a', 'b, b', 'hat, hat'), attach })));
    expect(merged(...all, 'A').subjects).toEqual(['attachment 3']);
    expect(textOf(merged(...all, 'B').scene)).toBe(textOf(all[2]));
  });

  test('so are a new attachment and one that was given the same child', () => {
    const all = cuts(
      ...[['0,2,5'], ['0,3,5'], ['0,2,5', '1,3,7']].map((attach) => ({
        ...cast('a, a', 'b, b', 'hat, hat'),
        attach,
      })),
    );
    expectConflict(all, 'attachment 3');
  });
});

describe('what is no record', () => {
  test('the comments, unread lines and spelling of both sides are kept', () =>
    expectMerge(
      cuts(
        crlf(['# old', 'info', 'offset 1 2 3', 'end', 'text', '0,10,K1', '20 10 K2', 'end']),
        crlf([
          '# old',
          'info',
          'offset 1 2 3 # the yard',
          'end',
          'text',
          '0,15,K1',
          '20,10,K2',
          'end',
          '# by A',
        ]),
        crlf([
          'info',
          'offset 1.5 2 3',
          'end',
          'stray',
          'text',
          '// first',
          '0,10,K1 // loud',
          '25 10 K2',
          'end',
        ]),
      ),
      crlf([
        'info',
        'offset 1.5 2 3 # the yard',
        'end',
        'stray',
        'text',
        '// first',
        '0,15,K1 // loud',
        '25,10,K2',
        'end',
        '# by A',
      ]),
    ));

  test('a comment on a row that the other side removed is a conflict', () =>
    expectConflict(cuts({ text: ['0,10,K1'] }, { text: [] }, { text: ['0,10,K1 # keep'] }), 'subtitle K1'));

  test('new lines follow the line endings that the other side chose', () =>
    expectMerge(
      cuts({ text: ['0,10,K1'] }, 'text\n0,10,K1\nend\n', { text: ['0,10,K1', '20,10,K2'] }),
      'text\n0,10,K1\n20,10,K2\nend\n',
    ));

  test('an order that one side chose is kept', () =>
    expectMerge(
      cuts({ motion: ['a', 'b', 'c'] }, { motion: ['a', 'b', 'c', 'd'] }, { motion: ['b', 'a', 'c'] }),
      classicCut({ motion: ['b', 'a', 'c', 'd'] }),
    ));

  test('the comments of a camera are kept beside the keys of the other side', () => {
    const [old, zoomed] = [
      cameraFile(),
      cameraFile({
        fov: [
          [0, 60],
          [5, 40],
          [10, 20],
        ],
      }),
    ];
    const noted = (text) => `# wide\r\n${text.replace(';\r\n', ';\r\n# roll\r\n')}`;
    const sides = [old, zoomed, noted(old)].map((dat) => sceneOf('SAN_ANDREAS', { dat }));
    expectMerge(sides, noted(zoomed), 'dat');
  });
});

test('an animation that each side renamed is a conflict, and not two', () => {
  const base = sceneOf('VICE_CITY', {
    ifp: classicScene('intro1a', { models: ['csa', 'csb'] })['intro1a.ifp'],
  });
  const [a, b] = ['left', 'right'].map((to) => edited(base, { animationRename: { from: 'csb', to } }));
  expectConflict([base, a, b], 'animation csb', 'ifp');
});

describe('parts and sections', () => {
  const part = (stem, own = {}) =>
    gta4Part({
      TEXT: [`1000\t500\t${stem}_A`, `12000\t500\t${stem}_B`, `25000\t500\t${stem}_C`],
      sections: [0, 1, 2].map((index) => ({ ANIM: [`${stem}_${index}`] })),
      ...own,
    });
  const base = sceneOf('GTA4', { cut: part('one') + part('two', { DRAW_DISTANCE: ['45000 0 80.00000'] }) });
  const sides = (first, second) => [base, edited(base, first), edited(base, second)];
  const move = (place) => ({ offsetSet: { part: 0, ...place, to: { x: 1, y: 2, z: 3 } } });
  const say = (key, startMs) => ({ subtitleAdd: { part: 0, key, startMs, durationMs: 100 } });
  const dropSection = (section) => ({ sectionRemove: { part: 0, section } });

  // The first edit is made first, so that its indexes and times hold.
  const COMMUTING = [
    ['a change of a later section', move({ section: 2 }), dropSection(1)],
    ['a subtitle in a later section', say('NEW', 21_000), dropSection(1)],
    ['a retimed subtitle', { subtitleUpdate: { part: 0, ofKey: 'one_C', startMs: 26_000 } }, dropSection(0)],
    ['a new actor', { castAdd: { part: 0, index: 0, model: 'dog', animation: 'dog' } }, dropSection(1)],
    ['a new model', { castUpdate: { part: 0, index: 1, model: 'dog' } }, dropSection(1)],
    ['two removed sections', dropSection(2), dropSection(1)],
    [
      'two new lengths',
      { sectionUpdate: { part: 0, section: 1, durationMs: 4000 } },
      { sectionUpdate: { part: 0, section: 0, durationMs: 12_000 } },
    ],
    ['a removed and a new section', { sectionAdd: { part: 0, durationMs: 2000 } }, dropSection(1)],
    [
      'new sections in two parts',
      { sectionAdd: { part: 0, durationMs: 2000 } },
      { sectionAdd: { part: 1, durationMs: 3000 } },
    ],
    [
      'a new actor and a new section',
      { castAdd: { part: 0, index: 1, model: 'dog', animation: 'dog' } },
      { sectionAdd: { part: 0, durationMs: 2000 } },
    ],
    [
      'a removed actor and a new section',
      { castRemove: { part: 0, index: 0 } },
      { sectionAdd: { part: 0, durationMs: 2000 } },
    ],
    [
      'new clips and a new section',
      { castUpdate: { part: 0, index: 0, animations: ['jig'], faceAnimation: 'grin' } },
      { sectionAdd: { part: 0, durationMs: 2000 } },
    ],
    ['a change of a later part', move({ part: 1, section: 1 }), { partRemove: { part: 0 } }],
    ['a removed and a new part', { partAdd: { durationMs: 2000 } }, { partRemove: { part: 0 } }],
  ];

  test.each(COMMUTING)('%s: the merge gives what making both edits gives', (_, first, second) =>
    expectMerge(sides(first, second), textOf(edited(base, first, second))),
  );

  test.each(COMMUTING)('%s: the inverse merge takes the first edit back alone', (_, first, second) =>
    expectMerge([edited(base, first), edited(base, first, second), base], textOf(edited(base, second))),
  );

  test.each([
    [
      'a change of a removed section',
      dropSection(1),
      move({ section: 1 }),
      'section (part index 0, section index 1)',
    ],
    [
      'a subtitle in a removed section',
      dropSection(0),
      say('NEW', 3000),
      'section (part index 0, section index 0)',
    ],
    [
      'a change of a removed part',
      { partRemove: { part: 1 } },
      move({ part: 1, section: 1 }),
      'part (part index 1)',
    ],
    [
      'two new parts',
      { partAdd: { durationMs: 2000 } },
      { partAdd: { durationMs: 3000 } },
      'part (part index 2)',
    ],
    ['the removal of all parts', { partRemove: { part: 0 } }, { partRemove: { part: 1 } }, 'the parts'],
    [
      'two lengths',
      { sectionUpdate: { part: 0, section: 0, durationMs: 11_000 } },
      { sectionUpdate: { part: 0, section: 0, durationMs: 12_000 } },
      'duration (part index 0, section index 0)',
    ],
    [
      'two models',
      { castUpdate: { part: 0, index: 1, model: 'dog' } },
      { castUpdate: { part: 0, index: 1, model: 'cat' } },
      'cast member roman (part index 0, section index 0)',
    ],
    [
      'a removed subtitle that the other moved to another part',
      { subtitleRemove: { part: 0, index: 0 } },
      { subtitleUpdate: { part: 0, index: 0, sceneTimeMs: 35_000 } },
      'subtitle one_A',
    ],
  ])('%s is one conflict', (_, first, second, subject) => expectConflict(sides(first, second), subject));
});
