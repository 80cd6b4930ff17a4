import fc from 'fast-check';
import { describe, expect, test } from '@jest/globals';
import { mergeScenes } from '../../src/scenes/merge/merge-scenes.js';
import { Merger } from '../../src/scenes/merge/three-way.js';
import { actorAt, readCut, rowsTagged } from '../support/cut-reader.js';
import { classicEdit, gta4Edit } from '../support/edit-arbitraries.js';
import { edited, sceneOf, textOf } from '../support/open-scene.js';
import { camera, classicScene, gta4Scene } from '../support/scene-arbitraries.js';

const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / 2);
const textsOf = (scene) =>
  Object.fromEntries(scene.files.map(({ slot }) => [slot.slice(-3), textOf(scene, slot.slice(-3))]));

function merged(base, a, b, choice?) {
  const merger = new Merger(() => choice);
  return { scene: mergeScenes(merger, { base, a, b }), conflicts: merger.conflicts };
}

/** An edit that is refused changes nothing. */
function after(scene, steps) {
  return steps.reduce((own, { edit, comment, at }) => {
    if (comment) {
      const lines = textOf(own).split('\0')[0].split('\r\n');
      return sceneOf(own.game, {
        ...textsOf(own),
        cut: lines.toSpliced(at % lines.length, 0, comment).join('\r\n'),
      });
    }
    try {
      return edited(own, edit);
    } catch (error) {
      if (error.name !== 'InputError') throw error;
      return own;
    }
  }, scene);
}

const comment = fc.record({
  comment: fc.nat().map((number) => `#c${number}`),
  at: fc.nat(),
  touches: fc.constant(['*']),
});
const recast = fc
  .record(
    {
      index: fc.nat(1),
      model: fc.constantFrom('nova', 'nuvo'),
      animations: fc.constantFrom(['jig'], ['jog']),
    },
    { requiredKeys: ['index', 'animations'] },
  )
  .map((castUpdate) => ({ edit: { castUpdate }, touches: ['model', 'MODELS'] }));

/** Each part plays archives of its own, as in the game. */
const withOwnArchives = (text) =>
  text
    .split(/(?=\[CUTSCENE_HEADER\])/)
    .map((part, index) => part.replaceAll('take_', `take${'abc'[index]}_`))
    .join('');

const CASES = [
  [
    'San Andreas',
    fc.tuple(classicScene, camera).map(([cut, dat]) => ({ cut: `${cut.text}\0stale`, dat: dat.text })),
    'SAN_ANDREAS',
    classicEdit,
  ],
  ['GTA IV', gta4Scene.map(({ text }) => ({ cut: withOwnArchives(text) })), 'GTA4', gta4Edit],
];

/** Every name and comment of a .cut, with the tag that it stands under. A clip's number is its section's. */
function namesIn({ rows, comments }) {
  const names = rows.flatMap(({ tag, words }) =>
    words
      .filter((word) => /^[a-z]/.test(word))
      .map((word) => `${tag} ${tag === 'MODELS' ? word.replace(/_\d+$/, '') : word}`),
  );
  return new Set([...names, ...comments]);
}

const attachmentsIn = (cut) =>
  rowsTagged(cut, 'attach', 'ATTACHMENT').map(({ part, section, words: [parent, child, bone] }) => ({
    place: `${part} ${section} ${child}`,
    bone,
    actors: [parent, child].map((number) => actorAt(cut, part, Number(number))),
  }));

const mostOfOne = (items) =>
  Math.max(1, ...items.map((item) => items.filter((other) => other === item).length));

/** What must hold of any merge that names no conflict, by the independent reader. */
function expectBothSidesIn(scene, ...three) {
  const [result, base, a, b] = [scene, ...three].map((own) => readCut(textOf(own)));
  const [has, had] = [result, base].map(namesIn);
  const scopes = (cut) => rowsTagged(cut, 'DURATION').length;
  for (const [side, other] of [
    [a, b],
    [b, a],
  ]) {
    const names = namesIn(side);
    expect([...names].filter((name) => !had.has(name) && !has.has(name))).toEqual([]);
    const uses = (cut, name) =>
      cut.rows.filter((row) => namesIn({ rows: [row], comments: [] }).has(name)).length;
    const gone = [...had].filter((name) => !names.has(name) && uses(other, name) <= uses(base, name));
    expect(gone.filter((name) => has.has(name) && !/^(ANIM|AUDIO|CAMERA) /.test(name))).toEqual([]);

    // A new attachment joins the same two actors, whatever their numbers have become.
    const isAlike = (x, y) => !x || x.model === y?.model || x.animation === y?.animation;
    const isNew = ({ bone }) => !attachmentsIn(base).some((old) => old.bone === bone);
    const keeps = (actor) =>
      !actor || namesIn(other).has(`model ${actor.model}`) || namesIn(other).has(`MODELS ${actor.model}`);
    for (const { bone, actors } of attachmentsIn(side).filter(isNew)) {
      const fits = (own) =>
        own.bone === bone && actors.every((actor, at) => !keeps(actor) || isAlike(actor, own.actors[at]));
      expect(attachmentsIn(result).some(fits)).toBe(true);
    }
  }
  const parents = (cut) =>
    mostOfOne(
      attachmentsIn(cut)
        .filter(({ actors }) => actors[1])
        .map(({ place }) => place),
    );
  expect(parents(result)).toBeLessThanOrEqual(Math.max(parents(a), parents(b)));
  for (const count of [(cut) => rowsTagged(cut, 'model').length, scopes])
    if (count(a) === count(base) && count(b) === count(base))
      expect(count(result)).toBeLessThanOrEqual(count(base));

  // A part's header has a boundary for each section, as far apart as the sections are long.
  for (const { part, words } of rowsTagged(result, 'CUTSCENE_HEADER')) {
    const lengths = rowsTagged(result, 'DURATION').filter((row) => row.part === part);
    expect(words.slice(1).map((frame, at) => frame - words[at] - (at ? 1 : 0))).toEqual(
      lengths.map((row) => Math.round(row.words[0] * 0.03)),
    );
  }
}

const apart = (first, second) =>
  ![...first.touches, ...second.touches].includes('*') &&
  !first.touches.some((tag) => second.touches.includes(tag));
const rowsOf = (scene) => ({
  ...textsOf(scene),
  cut: readCut(textOf(scene)).rows.sort((x, y) => x.tag.localeCompare(y.tag)),
});

describe.each(CASES)('random edits of a %s scene', (_, contents, game, edit) => {
  const step = fc.oneof(
    { weight: 8, arbitrary: edit },
    { weight: 1, arbitrary: comment },
    { weight: 1, arbitrary: recast },
  );
  const steps = fc.array(step, { minLength: 1, maxLength: 4 });

  test('what one side alone did comes back byte for byte', () =>
    fc.assert(
      fc.property(contents, steps, fc.constantFrom('', '\0\0'), (files, own, padding) => {
        const base = sceneOf(game, files);
        const texts = textsOf(after(base, own));
        const x = sceneOf(game, { ...texts, cut: texts.cut + padding });
        for (const [a, b] of [
          [base, x],
          [x, base],
          [x, x],
        ]) {
          const { scene, conflicts } = merged(base, a, b);
          expect([textsOf(scene), conflicts]).toEqual([textsOf(x), []]);
        }
      }),
      { numRuns: Math.ceil(numRuns / 2) },
    ));

  test('a merge holds every change of both sides, or names a conflict', () => {
    const seen = { clean: 0, disputed: 0 };
    fc.assert(
      fc.property(contents, steps, steps, (files, first, second) => {
        const base = sceneOf(game, files);
        const [a, b] = [after(base, first), after(base, second)];
        const [forth, back] = [merged(base, a, b, 'A'), merged(base, b, a, 'A')];
        expect(back.conflicts.length > 0).toBe(forth.conflicts.length > 0);
        seen[forth.conflicts.length > 0 ? 'disputed' : 'clean']++;
        for (const { scene, conflicts } of [forth, back]) {
          expect(conflicts.filter(({ subject }) => subject.endsWith('.cut'))).toEqual([]);
          expect(
            scene.cut.problems.filter(
              ({ severity, code }) => severity === 'ERROR' && code !== 'COMMENT_READ_AS_DATA',
            ),
          ).toEqual([]);
          if (conflicts.length === 0) expectBothSidesIn(scene, base, a, b);
        }
      }),
      { numRuns },
    );
    expect(seen.clean).toBeGreaterThan(seen.disputed);
    expect(seen.disputed).toBeGreaterThan(0);
  });

  test('the inverse merge takes an earlier edit back, and keeps the later ones', () =>
    fc.assert(
      fc.property(contents, step, steps, (files, first, later) => {
        const before = sceneOf(game, files);
        const base = after(before, [first]);
        const today = after(base, later);
        const { scene, conflicts } = merged(base, today, before);
        if (conflicts.length === 0) expectBothSidesIn(scene, base, today, before);
      }),
      { numRuns },
    ));

  test('edits of different blocks merge, and are taken back, as if each were made alone', () =>
    fc.assert(
      fc.property(contents, edit, edit, (files, first, second) => {
        fc.pre(apart(first, second) && !first.edit.normalize && !second.edit.normalize);
        const base = sceneOf(game, files);
        const [a, b, both] = [[first], [second], [first, second]].map((own) => after(base, own));
        for (const [{ scene, conflicts }, expected] of [
          [merged(base, a, b), both],
          [merged(a, both, base), b],
        ])
          expect([rowsOf(scene), conflicts]).toEqual([rowsOf(expected), []]);
      }),
      { numRuns },
    ));
});
