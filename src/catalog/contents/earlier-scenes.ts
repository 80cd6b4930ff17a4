import type { GltfFile } from '../../formats/gltf/file.js';
import { roleOf } from '../../scenes/scene-file.js';
import { fileOf, type Scene } from '../../scenes/scene.js';
import { markOfCast } from '../../stage/actors/names.js';
import type { SceneVersion } from '../../stage/actors/outdated.js';
import { sha256Of } from '../db/blobs.js';
import { lineageOf } from '../db/sql/history.js';
import type { Db } from '../db/store.js';
import { type Asset, storedFiles } from './assets.js';
import { findCollection } from './collections.js';
import { sceneOfFiles } from './laid-over.js';

const MOST_REVISIONS = 2000;
const MOST_VERSIONS = 100;

/** Every name that a scene has had, also in what it was copied from. */
export const namesHadBy = (db: Db, { id, revision }: Asset): string[] =>
  lineageOf(db, id, revision, MOST_REVISIONS).map(({ name }) => name);

type Role = 'ifp' | 'dat';

const GLTF_IMPORTS = ['cameraImport', 'actorsImport'];

function markOfFile(scene: Scene, role: Role): string {
  return sha256Of(fileOf(scene, role)?.bytes ?? new Uint8Array()).slice(0, 6);
}

/** A glTF file carries this, so that the edits made after its export are known when it comes back. */
export const markOfVersion = (scene: Scene): string =>
  `${markOfFile(scene, 'ifp')}_${markOfFile(scene, 'dat')}`;

/**
 * The scene as it was when each version of one of its files came, newest first, back through copies to the game's.
 * A version that was taken back is none. Each is read when it is reached.
 */
export function earlierScenes(db: Db, { id, revision }: Asset, role: Role): Iterable<SceneVersion> {
  const versions: { sha256?: string; read(): SceneVersion }[] = [];
  const lineage = lineageOf(db, id, revision, MOST_REVISIONS).toReversed();
  let games: string | undefined;
  for (const { assetId, number, name, collectionName, summary } of lineage) {
    const [collection, files] = [findCollection(db, collectionName), storedFiles(db, assetId, number)];
    if (!collection || files.length === 0) continue;
    // A mod stores no file that it shares with its game.
    const sha256 = files.find((file) => roleOf(file) === role)?.sha256 ?? games;
    if (!collection.base) games = sha256;
    const returnsTo = versions.findIndex((version) => version.sha256 === sha256);
    const read = (): SceneVersion => ({
      scene: sceneOfFiles(db, collection, name, files),
      isFromGltf: GLTF_IMPORTS.includes(summary),
    });
    if (returnsTo >= 0) versions.length = returnsTo + 1;
    else versions.push({ sha256, read });
  }
  return {
    *[Symbol.iterator]() {
      for (const version of versions.slice(-MOST_VERSIONS).reverse()) yield version.read();
    },
  };
}

/** Those of `versions` from today's back to the one that a file was made from. None where the file does not tell. */
export function versionsSinceExport(
  versions: Iterable<SceneVersion>,
  role: Role,
  file: GltfFile,
): SceneVersion[] {
  const marks = file.nodes.flatMap((node) => markOfCast(node)?.split('_')[role === 'ifp' ? 0 : 1] ?? []);
  const since: SceneVersion[] = [];
  for (const version of marks.length > 0 ? versions : []) {
    since.push(version);
    if (marks.includes(markOfFile(version.scene, role))) return since;
  }
  return [];
}
