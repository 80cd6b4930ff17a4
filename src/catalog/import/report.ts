import type { Diagnostic } from '../../core/diagnostic.js';
import { idOf } from '../ids.js';
import { diagnosticsOf } from '../look-ups/history.js';
import type { ImportRun } from './import-run.js';
import type { Plan } from './plan.js';

export interface ImportReport {
  /** Ids of what the files belong to, changed or not. */
  scenes: string[];
  animationFiles: string[];
  /** Such as "sa/american.gxt". */
  textFiles: string[];
  archives: number;
  /** How many scenes and files are new, or got a new revision or description. */
  changed: number;
  collections: string[];
  diagnostics: Diagnostic[];
  /** Folders of installed mods, which were left out. */
  mods: string[];
}

/** Files that are stored, but show nowhere yet. */
function waitingFiles({ store, assets }: ImportRun, assetIds: number[]): Diagnostic[] {
  const waiting = store.reader.sql.jsonRows<{ id: number; name: string }>(
    `SELECT json_object('id', id, 'name', name) AS row FROM Asset
     WHERE kind = 'SCENE' AND id IN (SELECT value FROM json_each(?))
     AND id NOT IN (SELECT assetId FROM Scene) AND id NOT IN (SELECT assetId FROM AnimationFile)`,
    [JSON.stringify(assetIds)],
  );
  return waiting.map(({ id, name }) => ({
    severity: 'WARNING',
    code: 'NO_SCENE_YET',
    message: `It is kept, and will show once ${name}.cut or ${name}.cam is imported.`,
    file: [...(assets.get(id)?.values() ?? [])][0],
  }));
}

export function reportOf(run: ImportRun, plan: Plan): ImportReport {
  const { sql } = run.store.reader;
  const withFiles = [...run.assets].flatMap(([id, labels]) => (labels.size > 0 ? [id] : []));
  const idsIn = (table: string, assetIds: number[]): string[] =>
    sql.jsonRows<string>(
      `SELECT json_quote(id) AS row FROM ${table} WHERE assetId IN (SELECT value FROM json_each(?)) ORDER BY id`,
      [JSON.stringify(assetIds)],
    );

  // Stored diagnostics name a file. Here the path that the user gave is more use.
  const stored = diagnosticsOf(run.store.reader, withFiles).map(({ assetId, ...diagnostic }) => ({
    ...diagnostic,
    file: run.assets.get(assetId)?.get(diagnostic.file ?? '') ?? diagnostic.file,
  }));
  return {
    scenes: idsIn('Scene', [...run.assets.keys()]),
    animationFiles: idsIn('AnimationFile', withFiles),
    textFiles: plan.texts.map(({ destination, file }) =>
      idOf({ collectionName: destination.collection, name: file.slot }),
    ),
    archives: plan.archives.length,
    changed: run.changedAssets.size,
    collections: [...run.collections].sort(),
    diagnostics: [...run.diagnostics, ...waitingFiles(run, withFiles), ...stored],
    mods: [],
  };
}
