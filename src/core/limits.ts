import { InputError } from './input-error.js';

const MB = 1024 * 1024;

/** What this program takes on. The games' own limits are in scenes/game-limits.ts. */
export const LIMITS = {
  textBytes: 16 * MB,
  textLines: 500_000,
  /** Stock games have some 3,000 spoken lines, and 17,000 strings in all. */
  sheetRows: 100_000,
  sheetCells: 5_000_000,
  /** As in Excel. */
  cellCharacters: 32_767,
  workbookTabs: 200,
  /** Once unpacked. */
  workbookBytes: 64 * MB,
  /** The longest that a game ships has some 3,000. */
  cutLines: 30_000,
  gxtBytes: 64 * MB,
  scriptBytes: 64 * MB,
  animationBytes: 256 * MB,
  modelBytes: 64 * MB,
  /** Frames, and atomics, of one model. */
  modelParts: 1024,
  textureSide: 4096,
  dictionaryTextures: 4096,
  /** As a file, and again once inflated. */
  wadBytes: 64 * MB,
  /** What one stage shows. Each is several times what the games allow or ship. */
  stageActors: 600,
  stageSections: 100,
  actorAnimations: 8,
  stageEffects: 32,
  /** Of one scene's set, and of the placements that one query gives. A stock street needs about a quarter of each. */
  setObjects: 5000,
  setTriangles: 1_000_000,
  setTexels: 64 * MB,
  setBytes: 80 * MB,
  archiveBytes: 8192 * MB,
  /** All the files of a mod's folder, and any one of them. */
  modBytes: 8192 * MB,
  modFiles: 20_000,
  modFileBytes: 900 * MB,
  gltfBytes: 128 * MB,
  cameraFrames: 40_000,
  /** Bones times frames, of one actor that comes from glTF. */
  boneFrames: 2_500_000,
  fps: 1000,
  imageBytes: 64 * MB,
  soundBytes: 256 * MB,
  soundMinutes: 15,
  archiveEntries: 65_535,
  xNesting: 256,
  requestBytes: 64 * MB,
  pageSize: 500,
  editsPerCall: 1000,
  queryDepth: 15,
} as const;

/** `kind` is a noun with its article, such as "a GXT file". */
export function refuseOversize(size: number, limit: number, kind: string): void {
  if (size <= limit) return;
  const stated = limit >= 1024 * MB ? `${limit / 1024 / MB} GB` : `${limit / MB} MB`;
  throw new InputError(
    'TOO_LARGE',
    `It takes ${size.toLocaleString('en')} bytes; the limit for ${kind} is ${stated}.`,
  );
}
