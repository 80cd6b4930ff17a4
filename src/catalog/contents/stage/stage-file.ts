import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { packScenery, packStage } from '../../../stage/transfer.js';
import type { Db } from '../../db/store.js';
import {
  loadModelStage,
  loadScenery,
  loadStage,
  loadXStage,
  requireScenery,
  type StageRequest,
} from './load-stage.js';

export interface StageChoice extends Pick<StageRequest, 'tried'> {
  /** Of a scene. */
  revision?: number;
  /** Of a .x file, counted from 0. Without it, all its sets play together. */
  set?: number;
  /** Of a scene's set, in place of its own. */
  area?: number;
}

/** What can be put on a stage, by the folder that its address has. */
const LOADERS = {
  scenes: async (db, id, { revision, tried }) =>
    packStage(await loadStage(db, id, { revision, tried, captions: true })),
  sets: (db, id, choice) => packScenery(requireScenery(db, id, choice)),
  models: async (db, id) => packStage(await loadModelStage(db, id)),
  animations: async (db, id, { set }) =>
    packStage(await loadXStage(db, id, { setIndex: set, allSets: set === undefined })),
} satisfies Record<string, (db: Db, id: string, choice: StageChoice) => Uint8Array | Promise<Uint8Array>>;

export type StageSubject = keyof typeof LOADERS;
export const STAGE_SUBJECTS = Object.keys(LOADERS) as StageSubject[];

/** The file itself is compressed, since a static site cannot say that it is. */
const compressed = (bytes: Uint8Array): Promise<Buffer> => promisify(gzip)(bytes, { level: 3 });

/** What a player loads. */
export async function stageFile(
  db: Db,
  subject: StageSubject,
  id: string,
  choice: StageChoice = {},
): Promise<Buffer> {
  return compressed(await LOADERS[subject](db, id, choice));
}

/** A static site has each set in its scene's own area alone. */
export async function staticSetFile(db: Db, id: string): Promise<Buffer | null> {
  const scenery = loadScenery(db, id);
  return scenery ? compressed(packScenery({ ...scenery, areas: [scenery.area] })) : null;
}
