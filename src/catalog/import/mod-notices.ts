// What a user may believe that the import of a mod's folder has done, and it has not.
import { basename, join, sep } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { shortened } from '../../core/wording.js';
import type { ModFolder } from '../../disk/mod-folder.js';
import { addressOf } from '../../disk/places.js';
import { baseNameOf, type Source } from '../../disk/source.js';
import { recognise } from '../../kinds/recognise.js';
import { findCollection } from '../contents/collections.js';
import { splitModPath } from '../contents/mod-paths.js';
import { pathOf } from '../mods/file-parts.js';
import { partsHeldBy } from '../mods/parts.js';
import type { ImportRun } from './import-run.js';

/** For a file that a mod keeps as it is. */
export function noteUnreadLines(run: ImportRun, source: Source): void {
  try {
    if (/\.(srt|vtt|ass|ssa|xlsx|csv|tsv)$/i.test(source.path))
      recognise(baseNameOf(source), { ...source, explicit: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.code === 'LINES_FILE') run.warn(source.label, error.code, 'Its lines were not read.');
  }
}

/** A folder that we did not write may be only part of its mod, so nothing is removed for being absent. */
export function noteFilesGone(run: ImportRun, name: string, { folder, files }: ModFolder): void {
  const [root, present] = [join(addressOf(folder), sep), new Set(files.map(({ address }) => address))];
  const gone = [...run.paths.all].filter(
    ({ collectionName, address }) =>
      collectionName === name && address.startsWith(root) && !present.has(address),
  );
  const mod = gone.length > 0 && findCollection(run.tx, name);
  const kept = (mod ? partsHeldBy(run.tx, mod) : []).flatMap((part) => {
    if (part.type !== 'file') return [];
    const { area, below } = splitModPath(pathOf(part));
    const isGone = gone.some(
      ({ address, sha256 }) =>
        sha256 === part.file.sha256 && basename(address).toLowerCase() === part.file.name.toLowerCase(),
    );
    const isBack = files.some(({ path }) => path.toLowerCase().endsWith(below.toLowerCase()));
    return area !== 'archive' && isGone && !isBack ? [below] : [];
  });
  if (kept.length > 0)
    run.warn(
      folder,
      'FILES_KEPT',
      `These files have gone from it, and "${name}" keeps them: ${shortened(kept, 10).join(', ')}.`,
    );
}
