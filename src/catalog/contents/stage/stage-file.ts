import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Stage } from '../../../stage/stage.js';
import { packStage } from '../../../stage/transfer.js';
import type { Db } from '../../db/store.js';
import { loadModelStage, loadStage, loadXStage, type StageRequest } from './load-stage.js';

export interface StageChoice extends Pick<StageRequest, 'tried'> {
  /** Of a scene. */
  revision?: number;
  /** Of a .x file, counted from 0. Without it, all its sets play together. */
  set?: number;
}

/** What can be put on a stage, by the folder that its address has. */
const LOADERS = {
  scenes: (db, id, { revision, tried }) => loadStage(db, id, { revision, tried, captions: true }),
  models: loadModelStage,
  animations: (db, id, { set }) => loadXStage(db, id, { setIndex: set, allSets: set === undefined }),
} satisfies Record<string, (db: Db, id: string, choice: StageChoice) => Stage | Promise<Stage>>;

export type StageSubject = keyof typeof LOADERS;
export const STAGE_SUBJECTS = Object.keys(LOADERS) as StageSubject[];

/** What a player loads. The file itself is compressed, since a static site cannot say that it is. */
export async function stageFile(
  db: Db,
  subject: StageSubject,
  id: string,
  choice: StageChoice = {},
): Promise<Buffer> {
  return promisify(gzip)(packStage(await LOADERS[subject](db, id, choice)), { level: 3 });
}
