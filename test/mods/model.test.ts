import { test } from '@jest/globals';
import { runSeed } from './model/run.js';

test.each([1, 2])('random actions on two mods and their game agree with a simple model, seed %i', (seed) =>
  runSeed(seed),
);
