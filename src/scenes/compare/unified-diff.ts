import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { visibleText } from '../../formats/text/text-file.js';
import { isTextFile, type SceneFile } from '../scene-file.js';
import type { Scene } from '../scene.js';
import { changedFiles, type FilePair } from './compare-scenes.js';

// Past this many changed lines, finding the shortest diff takes too long to be worth it.
const MOST_CHANGED_LINES = 4000;

function patchOf({ before, after }: FilePair): string {
  const from = before ? `a/${before.name}` : '/dev/null';
  const to = after ? `b/${after.name}` : '/dev/null';
  const file = after ?? before;
  if (!file || !isTextFile(file)) return `Binary files ${from} and ${to} differ\n`;

  const [was, is] = [before ? visibleText(before.bytes) : '', after ? visibleText(after.bytes) : ''];
  if (was === is) return `Files ${from} and ${to} differ only in encoding or padding\n`;
  const options = { maxEditLength: MOST_CHANGED_LINES, context: 3, headerOptions: FILE_HEADERS_ONLY };
  return (
    createTwoFilesPatch(from, to, was, is, undefined, undefined, options) ??
    `Files ${from} and ${to} differ throughout\n`
  );
}

export function diffOfFiles(before: SceneFile[], after: SceneFile[]): string {
  return changedFiles({ files: before }, { files: after }).map(patchOf).join('');
}

export function unifiedDiff(before: Scene, after: Scene): string {
  return diffOfFiles(before.files, after.files);
}
