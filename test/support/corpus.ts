import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from '@jest/globals';

const root = process.env.CUTSCENES_CORPUS;

/** Real game files are not ours to ship, so these suites run only where CUTSCENES_CORPUS names them. */
export const describeCorpus = root ? describe : describe.skip;
export const corpusPath = (path = '') => resolve(root ?? '', path);
export const corpusFile = (path) => readFileSync(corpusPath(path));
