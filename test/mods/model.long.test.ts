import { test } from '@jest/globals';
import { times } from '../support/scene-text.js';
import { runSeed } from './model/run.js';

test.each(times(200, (index) => index + 3))(
  'random actions on two mods and their game agree with a simple model, seed %i',
  (seed) => runSeed(seed),
);
