import { extname } from 'node:path/posix';
import { DETECTION_BYTES, detectFormat, opensAsCut, type Format } from '../../formats/detect.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { decodeUnicodeOr } from '../../formats/text/decode.js';
import { baseNameOf, stemIn, type Source } from '../../disk/source.js';

/** `cam`, `anim` and `dir` have no mark of their own, and a list is whatever other text reads as one. */
export type Kind = Format | 'cam' | 'anim' | 'dir' | 'bare-img' | 'list';

const BY_EXTENSION: Partial<Record<string, Kind>> = {
  '.cam': 'cam',
  '.anim': 'anim',
  '.dir': 'dir',
};

const NOT_A_CAMERA =
  'It is not a cutscene camera, which starts with a number of keys and then rows of four numbers.';
const WORKBOOK = 'It is a workbook. Save the list as CSV, and import that.';
const PACKED = 'It is a compressed download. Unpack it, and import the folder.';
const NONE_OF_OURS = 'It is not a cutscene, camera, animation, archive, text or list file.';

const EXPECTED: Partial<Record<string, string>> = {
  '.cut':
    'It has neither the sections of a San Andreas .cut (info, model, text) nor the tags of a GTA IV one.',
  '.dat': NOT_A_CAMERA,
  '.ifp': 'It does not start with ANPK, ANP2 or ANP3, as an IFP does.',
  '.anm': 'It does not start with a RenderWare animation chunk, as a face animation does.',
  '.gxt': 'It does not start with TABL or TKEY, as a GXT does.',
  '.x': 'It does not start with "xof ", as a DirectX file does.',
  '.xlsx': WORKBOOK,
  '.xls': WORKBOOK,
  '.ods': WORKBOOK,
  '.zip': PACKED,
  '.rar': PACKED,
  '.7z': PACKED,
  '.oiv': 'It is an OpenIV package, which is a ZIP file. Unpack it, and import the folder.',
  '.exe': 'It is a program. To import a game, give the folder that holds it.',
  '.rpf': 'RPF archives cannot be read. The cutscenes of GTA IV are in pc/anim/cuts.img.',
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

function formatOf(name: string, head: Uint8Array): Format | null {
  const format = detectFormat(head);
  const isCut = format === 'classic-cut' || format === 'gta4-cut';
  return isCut && !/\.cut(\.txt)?$/.test(name) && !opensAsCut(head) ? null : format;
}

function kindOf(source: Source): Kind | null {
  const name = baseNameOf(source).toLowerCase();
  const extension = extname(name);
  const head = source.read(0, Math.min(source.size, DETECTION_BYTES));
  const format = formatOf(name, head);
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
  const mayBeList = ['.txt', '.csv', '.tsv'].includes(extension);
  if (!source.explicit) return mayBeList && source.size <= LIMITS.textBytes ? 'list' : null;
  if (mayBeList) refuseOversize(source.size, ...TEXT);
  if (decodeUnicodeOr(head, 'windows-1252').includes('\0'))
    throw new InputError('UNKNOWN_FORMAT', NONE_OF_OURS);
  return 'list';
}

/** What a source is, from its first bytes; null for one to pass over. Nothing oversized is ever read whole. */
export function classify(source: Source): Kind | null {
  const kind = kindOf(source);
  const limit = kind && SIZE_LIMITS[kind];
  if (limit) refuseOversize(source.size, ...limit);
  return kind;
}

/** A `.dat` that is no camera is passed over, unless the other files of a scene lie beside it. */
export function unreadableCameras(kinds: ReadonlyMap<Source, Kind | null>): Diagnostic[] {
  const keyOf = (source: Source): string => `${source.place}/${stemIn(source)}`;
  const files = [...kinds];
  const scenes = new Set(
    files.filter(([, kind]) => kind === 'classic-cut' || kind === 'ifp').map(([source]) => keyOf(source)),
  );
  return files
    .filter(([source, kind]) => kind === null && /\.dat$/i.test(source.path) && scenes.has(keyOf(source)))
    .map(([{ label }]) => ({
      severity: 'ERROR',
      code: 'UNKNOWN_FORMAT',
      message: NOT_A_CAMERA,
      file: label,
    }));
}
