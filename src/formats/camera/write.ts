import { printRow } from '../records/print-row.js';
import { reconcileRows } from '../records/row-patches.js';
import { applyPatches, insertLines, printLines, replaceLine, type LinePatch } from '../text/patch.js';
import { keyKind, mapTracks, TRACK_NAMES, type CameraDocument, type CameraKeys } from './document.js';

/** A whole camera file in the stock spelling, which every classic game reads. */
export function writeCamera(keys: CameraKeys): Uint8Array {
  const blocks = TRACK_NAMES.flatMap((track) => [
    `${keys[track].length},`,
    ...keys[track].map((key) => printRow(keyKind(track, 'stream'), key)),
    ';',
  ]);
  return printLines([...blocks, ';']);
}

/** The file with new keys for some tracks, changing only the lines that differ. */
export function rewriteCamera(camera: CameraDocument, changed: Partial<CameraKeys>): Uint8Array {
  if (!camera.regular) return writeCamera(mapTracks((track) => changed[track] ?? camera.keys[track]));

  const patches = TRACK_NAMES.flatMap((track): LinePatch[] => {
    const keys = changed[track];
    const block = camera.blocks[track];
    if (!keys || !block) return [];
    const kind = keyKind(track, camera.dialect);
    const rows = reconcileRows(camera.file, kind, block.rows, keys, (lines) => insertLines(block.end, lines));
    const growth = keys.length - block.rows.length;
    return growth === 0 ? rows : [replaceLine(block.countAt, `${block.lineCount + growth},`), ...rows];
  });

  const closers = camera.file.lines.filter((line) => line.text.trimStart().startsWith(';')).length;
  if (closers === TRACK_NAMES.length) patches.push(insertLines(camera.file.lines.length, [';']));
  return applyPatches(camera.file, patches);
}
