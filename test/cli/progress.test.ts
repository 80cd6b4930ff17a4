import { PassThrough } from 'node:stream';
import { expect, test } from '@jest/globals';
import { Invocation } from '../../src/cli/invocation.js';
import { whileDrawing } from '../../src/cli/progress.js';

test.each([
  [0, 'Drawing: 25%\nDrawing: 66%\n'],
  [Infinity, undefined],
])('with no terminal, drawing tells how far it is after %d ms of silence', async (quietMs, told) => {
  const stderr = new PassThrough();
  const cli = new Invocation({ stderr, env: {}, signal: () => new AbortController().signal } as never, null);
  const work = ({ onProgress }) => Promise.resolve([onProgress(1, 4), onProgress(2, 3)]);
  await whileDrawing(cli, 'Drawing', work, quietMs);
  expect(stderr.read()?.toString()).toBe(told);
});
