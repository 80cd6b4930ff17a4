import { expect, test } from '@jest/globals';
import { casesCatalog } from '../support/cases.js';

const importing = async (folder, ...options) => {
  const { json } = await casesCatalog();
  const args = ['import', `${folder}/camera.gltf`, '--scene', 'sa/intro1a', '--dry-run', ...options];
  const { warnings, ...fit } = await json('camera', ...args);
  return {
    ...fit,
    shifts: warnings.filter(({ code }) => code === 'CAMERA_SHIFTED').map(({ message }) => message),
  };
};

test('a camera whose keys start late is moved to 0 with a word of it, or keeps its clock', async () => {
  expect(await importing('camera-late-start')).toMatchObject({
    durationMs: 8000,
    shifts: [expect.stringMatching(/2\.000 s earlier than in the file/)],
  });
  expect(await importing('camera-late-start', '--keep-clock')).toMatchObject({
    durationMs: 10_000,
    shifts: [],
  });
});

test('a leap at 12 frames a second is a cut', async () => {
  expect(await importing('camera-low-rate')).toMatchObject({ cutsMs: [2500], frameCount: 121, shifts: [] });
});
