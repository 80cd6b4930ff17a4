import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { groupBy } from '../../core/group-by.js';
import { LIMITS } from '../../core/limits.js';
import { visibleText } from '../../formats/text/text-file.js';
import { isTextX } from '../../formats/x/container.js';
import { isTextFile, roleOf, type SceneFile } from '../scene-file.js';
import type { Scene } from '../scene.js';
import { changedFiles, type FilePair } from './compare-scenes.js';
import type { Difference } from './difference.js';

// Past this many changed lines, finding the shortest diff takes too long to be worth it.
const MOST_CHANGED_LINES = 4000;

function hasLines(file: SceneFile): boolean {
  return (
    isTextFile(file) || (roleOf(file) === 'x' && file.bytes.length <= LIMITS.textBytes && isTextX(file.bytes))
  );
}

/** The strings that differ in a GXT, one to a line, as a diff of a text file would show them. */
export function diffOfLines(name: string, differences: readonly Difference[]): string {
  const lines = differences.filter((difference) => difference.record === 'text');
  const hunks = groupBy(lines, ({ table }) => table).flatMap(([table, own]) => [
    `@@ ${table} @@`,
    ...own.flatMap(({ key, before, after }) => [
      ...(before === null ? [] : [`-${key} ${before}`]),
      ...(after === null ? [] : [`+${key} ${after}`]),
    ]),
  ]);
  return [`--- a/${name}`, `+++ b/${name}`, ...hunks, ''].join('\n');
}

function patchOf({ before, after }: FilePair): string {
  const from = before ? `a/${before.name}` : '/dev/null';
  const to = after ? `b/${after.name}` : '/dev/null';
  const file = after ?? before;
  if (!file || ![before, after].every((side) => !side || hasLines(side)))
    return `Binary files ${from} and ${to} differ\n`;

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
