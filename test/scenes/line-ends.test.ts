import { expect, test } from '@jest/globals';
import { diagnosticsOf, edited, sceneOf, textOf } from '../support/open-scene.js';
import { cameraFile, classicCut, gta4Part } from '../support/scene-text.js';

const endingIn = (eol, text) => text.replaceAll('\r\n', eol);

test.each([
  ['SAN_ANDREAS', 'dat', cameraFile()],
  ['GTA4', 'cut', gta4Part()],
])('in %s, a .%s whose lines end in CR alone is reported, and repaired', (game, role, text) => {
  const scene = sceneOf(game, { [role]: endingIn('\r', text) });
  expect(diagnosticsOf(scene)).toMatchObject([{ code: 'ENCODING', line: 1 }]);
  expect(textOf(edited(scene, { normalize: true }), role)).toBe(text);
  for (const eol of ['\n', '\r\r\n'])
    expect(diagnosticsOf(sceneOf(game, { [role]: endingIn(eol, text) }))).toEqual([]);
});

test.each([
  ['SAN_ANDREAS', 'cut', classicCut({ model: ['1, csa, a'] })],
  ['VICE_CITY', 'dat', cameraFile()],
])('%s reads a .%s with CR alone', (game, role, text) => {
  expect(diagnosticsOf(sceneOf(game, { [role]: endingIn('\r', text) }))).toEqual([]);
});
