import { readdirSync } from 'node:fs';
import { projectFile } from './doc-examples.js';

/** The TypeScript that was written by hand under a folder of the project. */
export const sourceFiles = (folder) =>
  readdirSync(new URL(`../../${folder}`, import.meta.url), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith('src/generated/'))
    .map((path) => ({ path, text: projectFile(path) }));
