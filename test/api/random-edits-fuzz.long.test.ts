import fc from 'fast-check';
import { expect, test } from '@jest/globals';
import { classicEdit, gta4Edit } from '../support/edit-arbitraries.js';
import { camera, classicScene, gta4Scene } from '../support/scene-arbitraries.js';
import { contentsOf, SCENE_DATA, useSceneCatalog } from '../support/scene-catalog.js';

const catalog = useSceneCatalog();
const STATE = `{ revision files { name base64 } diagnostics { severity } ... on Scene ${SCENE_DATA} }`;
const numRuns = 33 + Math.ceil(fc.readConfigureGlobal().numRuns / 300);

/** Every line of a .cut, with its line end, but for the blocks named. */
function linesOutside(text, blocks) {
  const closing = text.startsWith('[') ? /^\[\// : /^end$/;
  let open = null;
  return text
    .split('\0')[0]
    .split(/(?<=\n)/)
    .filter((line) => {
      const word = line.trim();
      open ??= /^\[?(?!SECTION_)(\w+)\]?$/.exec(word)?.[1] ?? null;
      const kept = !blocks.includes(open);
      if (closing.test(word)) open = null;
      return kept;
    });
}

const classicFiles = fc
  .tuple(classicScene, camera)
  .map(([cut, dat]) => ({ 'intro1a.cut': `${cut.text}\0stale`, 'intro1a.dat': dat.text }));
const gta4Files = gta4Scene.map(({ text }) => ({ 'intro1a.cut': `${text}\0[SECTION_START]` }));

let runs = 0;

test.each([
  ['San Andreas', classicFiles, classicEdit],
  ['GTA IV', gta4Files, gta4Edit],
])(
  'random edits of a %s scene are refused whole, or leave a file that re-imports the same',
  async (_, scenes, edits) => {
    const outcomes = { refused: 0, stored: 0 };
    const calls = fc.array(fc.array(edits, { minLength: 1, maxLength: 2 }), { minLength: 3, maxLength: 6 });

    await fc.assert(
      fc.asyncProperty(scenes, calls, async (original, sequence) => {
        const collection = `run${++runs}`;
        const id = `${collection}/intro1a`;
        await catalog.import(collection, original);
        let before = await catalog.scene(id, STATE);

        for (const [step, call] of sequence.entries()) {
          const { userErrors } = await catalog.edit(
            id,
            call.map(({ edit }) => edit),
          );
          const after = await catalog.scene(id, STATE);
          outcomes[userErrors.length > 0 ? 'refused' : 'stored']++;
          if (userErrors.length > 0) {
            expect(after).toEqual(before);
            continue;
          }
          expect(after.diagnostics).not.toContainEqual({ severity: 'ERROR' });

          const [was, is] = [before, after].map(({ files }) => contentsOf(files));
          const touched = call.flatMap(({ touches }) => touches);
          if (!touched.includes('dat')) expect(is['intro1a.dat']).toBe(was['intro1a.dat']);
          if (!touched.includes('*'))
            expect(linesOutside(is['intro1a.cut'], touched)).toEqual(
              linesOutside(was['intro1a.cut'], touched),
            );

          await catalog.import(`${collection}-${step}`, is);
          expect(await catalog.scene(`${collection}-${step}/intro1a`, STATE)).toEqual({
            ...after,
            revision: 1,
          });
          before = after;
        }

        await catalog.mutate(`sceneRevert(id: "${id}", toRevision: 1)`);
        expect(await catalog.files(id)).toEqual(original);
      }),
      { numRuns },
    );
    expect(outcomes.refused).toBeGreaterThan(0);
    expect(outcomes.stored).toBeGreaterThan(numRuns);
  },
  3_600_000,
);
