import { extname } from 'node:path/posix';
import { DETECTION_BYTES, detectFormat, type Format } from '../../formats/detect.js';
import { InputError } from '../../formats/input-error.js';
import { LIMITS, refuseOversize } from '../../formats/limits.js';
import { baseNameOf, type Source } from './source.js';

/** `cam`, `anim` and `dir` have no mark of their own, and a list is whatever other text reads as one. */
export type Kind = Format | 'cam' | 'anim' | 'dir' | 'bare-img' | 'list';

const BY_EXTENSION: Partial<Record<string, Kind>> = {
  '.cam': 'cam',
  '.anim': 'anim',
  '.dir': 'dir',
};

const EXPECTED: Partial<Record<string, string>> = {
  '.cut':
    'It has neither the sections of a San Andreas .cut (info, model, text) nor the tags of a GTA IV one.',
  '.dat': 'It is not a cutscene camera, which starts with a number of keys and then rows of four numbers.',
  '.ifp': 'It does not start with ANPK, ANP2 or ANP3, as an IFP does.',
  '.anm': 'It does not start with a RenderWare animation chunk, as a face animation does.',
  '.gxt': 'It does not start with TABL or TKEY, as a GXT does.',
  '.x': 'It does not start with "xof ", as a DirectX file does.',
  '.xlsx': 'It is a workbook. Save the list as CSV, and import that.',
  '.wad': 'GTA IV animations cannot be read. Import the .cut files, or the archive that holds them.',
};

const TEXT = [LIMITS.textBytes, 'a text file'] as const;
const ANIMATION = [LIMITS.animationBytes, 'an animation file'] as const;
const SIZE_LIMITS: Partial<Record<Kind, readonly [number, string]>> = {
  'classic-cut': TEXT,
  'gta4-cut': TEXT,
  camera: TEXT,
  list: TEXT,
  gxt: [LIMITS.gxtBytes, 'a GXT file'],
  ifp: ANIMATION,
  x: ANIMATION,
  anm: ANIMATION,
  cam: ANIMATION,
  anim: ANIMATION,
};

function kindOf(source: Source): Kind | null {
  const extension = extname(baseNameOf(source).toLowerCase());
  const format = detectFormat(source.read(0, Math.min(source.size, DETECTION_BYTES)));
  // A version 1 archive is bare data, so it looks like its first entry.
  if (extension === '.img') return format === 'img' ? 'img' : 'bare-img';
  const kind = BY_EXTENSION[extension] ?? format;
  if (kind) return kind;

  const expected = EXPECTED[extension];
  // The games have many other .dat files.
  if (expected && (source.explicit || extension !== '.dat')) {
    if (extension === '.cut' || extension === '.dat') refuseOversize(source.size, ...TEXT);
    throw new InputError('UNKNOWN_FORMAT', source.size === 0 ? 'The file is empty.' : expected);
  }
  const mayBeList = ['.txt', '.csv', '.tsv'].includes(extension) && source.size <= LIMITS.textBytes;
  return source.explicit || mayBeList ? 'list' : null;
}

/** What a source is, from its first bytes; null for one to pass over. Nothing oversized is ever read whole. */
export function classify(source: Source): Kind | null {
  const kind = kindOf(source);
  const limit = kind && SIZE_LIMITS[kind];
  if (limit) refuseOversize(source.size, ...limit);
  return kind;
}
