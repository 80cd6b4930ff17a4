import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeIf } from './needs.js';

const root = process.env.CUTSCENES_CORPUS;

/** Real game files are not ours to ship, so these suites run only where CUTSCENES_CORPUS names them. */
export const describeCorpus = describeIf(root);
export const corpusPath = (path = '') => resolve(root ?? '', path);
export const corpusFile = (path) => readFileSync(corpusPath(path));
