import { extname } from 'node:path/posix';
import type { Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { baseNameOf, readWhole, type Source } from '../../disk/source.js';
import {
  type ImgDirectory,
  looksLikeDir,
  readDirFile,
  readImgDirectory,
} from '../../formats/img/directory.js';
import type { ArchiveRole } from '../../generated/prisma/client.js';
import { CUTSCENE_ARCHIVE } from '../../kinds/archive.js';
import { cipherFor } from '../../kinds/codecs.js';
import { MODEL_EXTENSIONS } from '../../scenes/check-context.js';

export interface OpenArchive extends ImgDirectory {
  source: Source;
  /** The `.dir` of version 1. */
  directory?: Source;
  role: ArchiveRole;
  /** Certain for versions 2 and 3; for version 1, told from the kinds of entry. */
  game: Game;
}

function describe(source: Source, directory: ImgDirectory): OpenArchive {
  const name = baseNameOf(source);
  const extensions = new Set(directory.entries.map((entry) => extname(entry.name.toLowerCase())));
  const has = (...wanted: string[]): boolean => wanted.some((extension) => extensions.has(extension));

  // Model archives hold .ifp, .dat and .wad files too, so those alone prove nothing.
  let role: ArchiveRole = 'OTHER';
  if (CUTSCENE_ARCHIVE.test(name) || has('.cut', '.anm', '.cam')) role = 'CUTSCENES';
  else if (has(...MODEL_EXTENSIONS)) role = 'MODELS';
  else if (has('.dat', '.wad')) role = 'CUTSCENES';

  let game: Game = 'VICE_CITY';
  if (directory.version === 3) game = 'GTA4';
  else if (directory.version === 2) game = 'SAN_ANDREAS';
  else if (/^mocapps2/i.test(name)) game = 'VICE_CITY_STORIES';
  else if (has('.cut', '.cam', '.anim')) game = 'LIBERTY_CITY_STORIES';
  else if (has('.anm')) game = 'GTA3';
  return { ...directory, source, role, game };
}

export function openArchive(source: Source, key: Uint8Array | undefined): OpenArchive {
  return describe(source, readImgDirectory(source, cipherFor(key)));
}

export function openArchivePair(dir: Source, img: Source | undefined): OpenArchive {
  refuseOversize(dir.size, LIMITS.textBytes, 'a .dir file');
  const bytes = readWhole(dir);
  if (!looksLikeDir(bytes) && !(img && bytes.length === 0)) {
    throw new InputError('NOT_AN_ARCHIVE', 'It is not the directory of an IMG archive.');
  }
  if (!img) {
    const partner = baseNameOf(dir).replace(/\.dir$/i, '.img');
    const message = `This is the directory of an IMG version 1 archive (GTA III or Vice City). Its data is in ${partner}, which is not beside it.`;
    throw new InputError('ARCHIVE_INCOMPLETE', message);
  }
  return { ...describe(img, readDirFile(bytes, img.size)), directory: dir };
}
