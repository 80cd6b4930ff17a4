import type { Diagnostic } from '../../core/diagnostic.js';
import { groupBy } from '../../core/group-by.js';
import { dffFile } from '../../kinds/models.js';
import type { Conflict } from '../../scenes/merge/three-way.js';
import { stemOf } from '../../scenes/scene-file.js';
import { SCENE_KIND } from '../contents/assets.js';
import { listCollections, requireCollection } from '../contents/collections.js';
import { gameConflictInWords } from '../contents/game-conflict.js';
import { changedBy, type Changed } from '../contents/look-ups/changes.js';
import { diagnosticsOf } from '../contents/look-ups/history.js';
import { modelFaultsOf } from '../contents/model-fit.js';
import { changeInWords } from '../mods/change-list.js';
import { gameConflictsOf } from '../mods/game-conflicts.js';
import type { ImportRun } from './import-run.js';

export interface ImportReport {
  /** Ids of what the files belong to, changed or not. */
  scenes: string[];
  animationFiles: string[];
  /** Such as "sa/american.gxt". */
  textFiles: string[];
  archives: number;
  /** How many files of each other kind, such as "model". */
  otherFiles: Record<string, number>;
  /** How many scenes and files are new, or got a new revision or description. */
  changed: number;
  /** What differs in each, in words. */
  changes: Changed[];
  /** For an upload: the same for a reader who knows the game and not its files. */
  inWords?: string[];
  collections: string[];
  /** Those among them that the import makes. */
  newCollections: string[];
  diagnostics: Diagnostic[];
  /** Side A is the catalog, and side B the files. If any has no choice, nothing was stored. */
  conflicts: Conflict[];
  /** Folders of installed mods, which were left out. */
  mods: string[];
  /** Files that were left because they have not changed, while the catalog's have. */
  editsKept: string[];
  /** The demo's collections that this import has taken the place of. */
  retiredDemo?: string[];
}

/** Files that are stored, but show nowhere yet. */
async function waitingFiles({ tx, assets }: ImportRun): Promise<Diagnostic[]> {
  const unseen = await tx.prisma.asset.findMany({
    where: { kind: SCENE_KIND, deleted: false, scene: null, animationFile: null },
  });
  return unseen
    .filter(({ id }) => assets.get(id)?.size)
    .map(({ id, name }) => ({
      severity: 'WARNING',
      code: 'NO_SCENE_YET',
      message: `It is kept, and will show once ${name}.cut or ${name}.cam is imported.`,
      file: [...(assets.get(id)?.values() ?? [])][0],
    }));
}

function installedMods({ installed }: ImportRun): Diagnostic[] {
  return groupBy(installed, ({ mod }) => mod).map(([mod, [first, ...others]]) => ({
    severity: 'WARNING',
    code: 'MOD_IN_GAME',
    message: `This${others.length > 0 ? ` and ${others.length} more came` : ' came'} from the mod "${mod}", so the catalog keeps that work out of the game.`,
    file: first?.label,
  }));
}

/** A changed game may no longer fit its mods. */
function modsInConflict({ tx, collections, changedIds }: ImportRun): Diagnostic[] {
  const mods =
    changedIds.size > 0
      ? listCollections(tx).filter(
          ({ name, base }) => base && (collections.has(base) || collections.has(name)),
        )
      : [];
  return mods.flatMap((mod): Diagnostic[] => {
    const conflicts = gameConflictsOf(tx, mod);
    return conflicts.length > 0
      ? [{ severity: 'WARNING', code: 'GAME_CONFLICT', message: gameConflictInWords(mod, conflicts) }]
      : [];
  });
}

/** Of the models and scenes that came into a mod. */
async function modelFaults({ tx, assets }: ImportRun): Promise<Diagnostic[]> {
  const arrived = await tx.prisma.asset.findMany({
    where: {
      kind: { in: [dffFile.assetKind, SCENE_KIND] },
      deleted: false,
      collection: { base: { not: null } },
    },
    include: { scene: { select: { id: true } } },
  });
  const faults: Diagnostic[] = [];
  for (const [mod, own] of groupBy(
    arrived.filter(({ id }) => assets.get(id)?.size),
    ({ collectionName }) => collectionName,
  )) {
    const scenes = own.flatMap(({ scene, name }) => (scene ? [name] : []));
    const models = own.flatMap(({ kind, name }) => (kind === SCENE_KIND ? [] : [stemOf(name)]));
    faults.push(...(await modelFaultsOf(tx, requireCollection(tx, mod), scenes, models)));
  }
  return faults;
}

export async function reportOf(run: ImportRun): Promise<Omit<ImportReport, 'mods' | 'newCollections'>> {
  const { tx, merger } = run;
  const withFiles = [...run.assets].flatMap(([id, labels]) => (labels.size > 0 ? [id] : []));
  const idsOnly = (assetIds: number[]) =>
    ({ where: { assetId: { in: assetIds } }, select: { id: true } }) as const;
  const sorted = (rows: { id: string }[]): string[] => rows.map(({ id }) => id).sort();

  // Stored diagnostics name a file. Here the path that the user gave is more use.
  const stored = (await diagnosticsOf(tx, withFiles)).map(({ assetId, ...diagnostic }) => ({
    ...diagnostic,
    file: run.assets.get(assetId)?.get(diagnostic.file ?? '') ?? diagnostic.file,
  }));
  return {
    scenes: sorted(await tx.prisma.scene.findMany(idsOnly([...run.assets.keys()]))),
    animationFiles: sorted(await tx.prisma.animationFile.findMany(idsOnly(withFiles))),
    textFiles: [...run.textFiles],
    archives: run.archives,
    otherFiles: run.otherFiles,
    changed: run.changedIds.size,
    changes: tx.change.number === null ? [] : changedBy(tx, tx.change.number),
    ...(run.options.isTemporary &&
      tx.change.number !== null && { inWords: changeInWords(tx, tx.change.number) }),
    collections: [...run.collections].sort(),
    diagnostics: [
      ...run.diagnostics,
      ...merger.warnings,
      ...installedMods(run),
      ...modsInConflict(run),
      ...(await waitingFiles(run)),
      ...stored,
      ...(await modelFaults(run)),
    ],
    conflicts: merger.conflicts,
    editsKept: [...new Set(run.editsKept)],
  };
}
