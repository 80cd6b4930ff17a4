import { basename, extname } from 'node:path/posix';
import { archive, archiveData, archiveDirectory } from './archive.js';
import { camera } from './camera.js';
import { classicCut, gta4Cut, storiesCut } from './cut.js';
import { faceAnimation } from './face-animation.js';
import { fxt } from './fxt.js';
import { gxtFile } from './gxt.js';
import { ifp } from './ifp.js';
import type { FileKind, StandaloneKind } from './kind.js';
import { dffFile, ideFile, txdFile } from './models.js';
import { sceneList } from './scene-list.js';
import { scriptLines } from './script-lines.js';
import { cleoScript, mainScript, scriptArchive, streamedScript } from './scripts.js';
import { packList, trackFile, trackIndex } from './sound.js';
import { storiesAnimation, storiesCamera } from './stories.js';
import { wadFile } from './wad.js';
import { xFile } from './x-file.js';
import { zoneFile } from './zones.js';

/** The first that recognises a file has it, so those known by their extension alone stand before those with a mark. */
export const FILE_KINDS: readonly FileKind[] = [
  archiveDirectory,
  archiveData,
  storiesCamera,
  storiesAnimation,
  fxt,
  scriptLines,
  trackFile,
  packList,
  trackIndex,
  mainScript,
  streamedScript,
  cleoScript,
  scriptArchive,
  zoneFile,
  dffFile,
  txdFile,
  ideFile,
  wadFile,
  archive,
  classicCut,
  gta4Cut,
  storiesCut,
  camera,
  ifp,
  faceAnimation,
  gxtFile,
  xFile,
  sceneList,
];

export const STANDALONE_KINDS = FILE_KINDS.filter((kind) => kind.use === 'standalone');

/** The kinds of which the catalog keeps revisions. */
export const STORED_KINDS = FILE_KINDS.filter(({ use }) => use === 'scene' || use === 'standalone');

export function standaloneKindOf(assetKind: string): StandaloneKind | undefined {
  return STANDALONE_KINDS.find((kind) => kind.assetKind === assetKind);
}

/** The kinds that a file of this name could be. */
export function kindsPromisedBy(name: string): FileKind[] {
  const extension = extname(name).toLowerCase();
  return FILE_KINDS.filter(
    ({ extensions, onlyName, onlyAt }) =>
      extensions.includes(extension) &&
      (!onlyName || basename(name).toLowerCase() === onlyName) &&
      (onlyAt?.(name) ?? true),
  );
}
