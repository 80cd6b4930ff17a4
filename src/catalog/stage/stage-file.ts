import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Stage } from '../../stage/stage.js';
import { packStage } from '../../stage/transfer.js';
import type { Db } from '../database/store.js';
import { loadModelStage, loadStage } from './load-stage.js';

/** What can be put on a stage, by the folder that its address has. */
const LOADERS = {
  scenes: (db, id, revision) => loadStage(db, id, { revision, captions: true }),
  models: loadModelStage,
} satisfies Record<string, (db: Db, id: string, revision?: number) => Promise<Stage>>;

export type StageSubject = keyof typeof LOADERS;
export const STAGE_SUBJECTS = Object.keys(LOADERS) as StageSubject[];

/** What a player loads. The file itself is compressed, since a static site cannot say that it is. */
export async function stageFile(
  db: Db,
  subject: StageSubject,
  id: string,
  revision?: number,
): Promise<Buffer> {
  return promisify(gzip)(packStage(await LOADERS[subject](db, id, revision)), { level: 3 });
}
