import { expect, test } from '@jest/globals';
import { forBrowser } from '../../web/editor/wording.js';
import { classicScene } from '../support/made-up-games.js';
import { moddedGame } from '../support/modded-game.js';

test("the server's own messages reach a browser with its controls, and with no option or mutation", async () => {
  const { attempt, mutate, addEach, catalog } = await moddedGame('fix');
  await mutate('sceneDelete(id: "fix/prolog1")');
  const refusals = [
    'sceneEdit(id: "fix/prolog1", edits: [{ normalize: true }])',
    'sceneCreate(input: { collection: "sa", name: "prolog1", durationMs: 1000 })',
    'sceneEdit(id: "sa/prolog1", edits: [{ subtitleUpdate: { ofKey: "PRO_01", index: 0 } }])',
    'collectionCreate(name: "fix")',
    'collectionMerge(a: "fix", b: "sa", into: "both")',
  ];
  const messages = [];
  for (const call of refusals) messages.push((await attempt(call)).userErrors[0].message);
  const imported = await addEach({
    ...classicScene('heist9'),
    'list.csv': Buffer.from('name,description\na,\xe9', 'latin1'),
  });
  messages.push(imported.diagnostics.find(({ code }) => code === 'UNKNOWN_ENCODING').message);
  messages.push(
    await catalog
      .query('mutation ($edits: [SceneEdit!]!) { sceneEdit(id: "sa/a", edits: $edits) { diff } }', {
        edits: [{ cutMove: { shot: 1e12, toMs: 1 } }],
      })
      .catch(({ message }) => message),
  );

  const forPrograms = /--[a-z]|scene[A-Z]|ofKey|collection|Variable/;
  expect(messages.filter((message) => !forPrograms.test(message))).toEqual([]);
  expect(messages.map(forBrowser).filter((message) => forPrograms.test(message))).toEqual([]);
  expect(forBrowser(messages[0])).toBe('"fix/prolog1" is deleted. The mod’s page can restore it.');
});

test("what a message quotes is the user's text, and stays", () => {
  const message = 'Someone has changed it to "My collection. Try --force, or sceneDelete." meanwhile.';
  expect(forBrowser(message)).toBe(message);
});
