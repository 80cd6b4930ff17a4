import { extname } from 'node:path/posix';
import type { Code } from '../core/codes/index.js';
import { InputError } from '../core/input-error.js';
import { refuseOversize } from '../core/limits.js';
import { detectFormat, DETECTION_BYTES } from '../formats/detect.js';
import type { ByteSource } from '../formats/img/directory.js';
import { visibleText } from '../formats/text/text-file.js';
import { FILE_KINDS, kindsPromisedBy } from './index.js';
import type { FileKind, Sample } from './kind.js';
import { isMapFile } from './map-files.js';

export interface Candidate extends ByteSource {
  /** Named by the user, not found in a folder, so being of no known kind is an error. */
  explicit: boolean;
  path?: string;
}

type Refusal = [code: Code, message: string];

const SHEET_HEADER_ROWS = 5;
const unknown = (message: string): Refusal => ['UNKNOWN_FORMAT', message];
const WORKBOOK: Refusal = ['LINES_FILE', 'It is a workbook. If it is a list of cutscenes, save it as CSV.'];
const SUBTITLES: Refusal = ['LINES_FILE', 'It is a subtitle file.'];
const GLTF: Refusal = ['GLTF_FILE', 'It is a glTF file.'];
const SOUND: Refusal = ['SOUND_FILE', 'It is a sound.'];
const PACKED = unknown('It is a compressed download. Unpack it, and import the folder.');
const OF_MAP = unknown(
  "It is a file of a game's map. Give the game's whole folder, or import this file into a mod.",
);
const NONE_OF_OURS = unknown(
  'It is not a cutscene, camera, animation, archive, text or list file. A cutscene list is a .txt, .csv or .tsv.',
);

/** For files that people bring, and that are of no kind of ours. */
const ADVICE: Partial<Record<string, Refusal>> = {
  '.xlsx': WORKBOOK,
  '.xls': WORKBOOK,
  '.ods': WORKBOOK,
  '.zip': PACKED,
  '.rar': PACKED,
  '.7z': PACKED,
  '.oiv': unknown('It is an OpenIV package, which is a ZIP file. Unpack it, and import the folder.'),
  '.srt': SUBTITLES,
  '.vtt': SUBTITLES,
  '.ass': SUBTITLES,
  '.ssa': SUBTITLES,
  '.glb': GLTF,
  '.gltf': GLTF,
  '.ogg': SOUND,
  '.mp3': SOUND,
  '.wav': SOUND,
  '.exe': unknown('It is a program. To import a game, give the folder that holds it.'),
  '.rpf': unknown('RPF archives cannot be read. The cutscenes of GTA IV are in pc/anim/cuts.img.'),
};

function refuseOversized(size: number, kind: FileKind | undefined): void {
  if (kind?.limit) refuseOversize(size, kind.limit.bytes, kind.limit.noun);
}

function unrecognised({ size, explicit }: Candidate, sample: Sample): FileKind | null {
  const [promised] = kindsPromisedBy(sample.name);
  if (!explicit && (!promised || promised.sharesExtension)) return null;
  refuseOversized(size, promised);
  const expected = promised?.expected ? unknown(promised.expected) : ADVICE[sample.extension];
  const refusal = isMapFile(sample.name) ? OF_MAP : expected;
  const possible = refusal ? undefined : FILE_KINDS.find((kind) => kind.mayBe?.(sample));
  if (possible) return possible;
  throw new InputError(...(size === 0 ? unknown('The file is empty.') : (refusal ?? NONE_OF_OURS)));
}

/** A sheet of lines or of notes has a list's extension, and may have its first column. */
function sheetAdvice(head: Uint8Array): Refusal | undefined {
  const rows = visibleText(head)
    .toLowerCase()
    .split(/[\r\n]+/, SHEET_HEADER_ROWS);
  for (const row of rows) {
    const cells = row.split(/[,;\t]/).map((cell) => cell.replaceAll('"', '').trim());
    const has = (...headings: string[]): boolean => headings.every((heading) => cells.includes(heading));
    if (has('key', 'speaker') || has('model', 'character')) return ['NOTES_FILE', 'It is a sheet of notes.'];
    if (has('key') && cells.length > 1 && !has('description') && !has('mission'))
      return ['LINES_FILE', 'It is a sheet of lines.'];
  }
}

/** Whether people bring such a file by mistake, for something else than its own sake. */
export function hasAdvice(fileName: string): boolean {
  return Object.hasOwn(ADVICE, extname(fileName).toLowerCase());
}

/** What a file is, from its name and first bytes; null for one to pass over. Nothing oversized is ever read whole. */
export function recognise(fileName: string, candidate: Candidate): FileKind | null {
  const { size, explicit } = candidate;
  const name = fileName.toLowerCase();
  const head = candidate.read(0, Math.min(size, DETECTION_BYTES));
  const sample = {
    name,
    path: candidate.path ?? name,
    extension: extname(name),
    head,
    format: detectFormat(head),
  };
  const kind = FILE_KINDS.find((known) => known.recognises(sample)) ?? unrecognised(candidate, sample);
  // Folders hold logs and other long texts, which are nobody's list.
  if (kind?.use === 'list' && !explicit && size > (kind.limit?.bytes ?? Infinity)) return null;
  refuseOversized(size, kind ?? undefined);
  const advice = kind?.use === 'list' ? sheetAdvice(head) : undefined;
  if (advice && explicit) throw new InputError(...advice);
  if (advice) return null;
  return kind;
}
