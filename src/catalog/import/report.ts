import type { Diagnostic } from '../../core/diagnostic.js';
import { groupBy } from '../../core/group-by.js';
import { count, shortened } from '../../core/wording.js';
import { SCRIPT_KINDS } from '../../kinds/scripts.js';
import { SCENE_KIND } from '../contents/assets.js';
import { findCollection } from '../contents/collections.js';
import { idOf } from '../contents/ids.js';
import { diagnosticsOf } from '../contents/look-ups/history.js';
import { unresolvedScenesOf } from '../contents/scripts.js';
import type { ImportRun } from './import-run.js';
import { isUnreadModelArchive, type Plan } from './plan.js';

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
  collections: string[];
  diagnostics: Diagnostic[];
  /** Folders of installed mods, which were left out. */
  mods: string[];
  /** Files that were left because they have not changed, while the catalog's have. */
  editsKept: string[];
}

/** Files that are stored, but show nowhere yet. */
async function waitingFiles({ store, assets }: ImportRun, assetIds: number[]): Promise<Diagnostic[]> {
  const unseen = await store.reader.prisma.asset.findMany({
    where: { kind: SCENE_KIND, deleted: false, scene: null, animationFile: null },
  });
  const waiting = unseen.filter(({ id }) => assetIds.includes(id));
  return waiting.map(({ id, name }) => ({
    severity: 'WARNING',
    code: 'NO_SCENE_YET',
    message: `It is kept, and will show once ${name}.cut or ${name}.cam is imported.`,
    file: [...(assets.get(id)?.values() ?? [])][0],
  }));
}

async function unresolvedNames({ store: { reader } }: ImportRun, { files }: Plan): Promise<Diagnostic[]> {
  const scripts = files.filter(({ kind }) => SCRIPT_KINDS.some((own) => own === kind));
  const diagnostics: Diagnostic[] = [];
  for (const [name, [first]] of groupBy(scripts, ({ collection }) => collection)) {
    const collection = await findCollection(reader, name);
    const names = collection ? await unresolvedScenesOf(reader, collection) : [];
    const message = `The script loads ${count(names.length, 'scene')} that "${name}" does not have, unresolved until imported: ${shortened(names, 20).join(', ')}.`;
    if (names.length > 0)
      diagnostics.push({
        severity: 'WARNING',
        code: 'SCENE_UNRESOLVED',
        message,
        file: first?.file.source.label,
      });
  }
  return diagnostics;
}

export async function reportOf(run: ImportRun, plan: Plan): Promise<ImportReport> {
  const { prisma } = run.store.reader;
  const withFiles = [...run.assets].flatMap(([id, labels]) => (labels.size > 0 ? [id] : []));
  const idsOnly = (assetIds: number[]) =>
    ({ where: { assetId: { in: assetIds } }, select: { id: true } }) as const;
  const sorted = (rows: { id: string }[]): string[] => rows.map(({ id }) => id).sort();

  // Stored diagnostics name a file. Here the path that the user gave is more use.
  const stored = (await diagnosticsOf(run.store.reader, withFiles)).map(({ assetId, ...diagnostic }) => ({
    ...diagnostic,
    file: run.assets.get(assetId)?.get(diagnostic.file ?? '') ?? diagnostic.file,
  }));
  return {
    scenes: sorted(await prisma.scene.findMany(idsOnly([...run.assets.keys()]))),
    animationFiles: sorted(await prisma.animationFile.findMany(idsOnly(withFiles))),
    textFiles: plan.files.flatMap(({ kind, collection, file }) =>
      kind.textOf ? [idOf({ collectionName: collection, name: file.slot })] : [],
    ),
    archives: plan.archives.filter((archive) => !isUnreadModelArchive(archive)).length,
    otherFiles: run.otherFiles,
    changed: run.changedAssets.size,
    collections: [...run.collections].sort(),
    diagnostics: [
      ...run.diagnostics,
      ...(await waitingFiles(run, withFiles)),
      ...(await unresolvedNames(run, plan)),
      ...stored,
    ],
    mods: [],
    editsKept: run.editsKept,
  };
}

export function joinReports(a: ImportReport, b: Partial<ImportReport>): ImportReport {
  const both = (list: 'scenes' | 'textFiles' | 'collections'): string[] =>
    [...new Set([...a[list], ...(b[list] ?? [])])].sort();
  return {
    ...a,
    scenes: both('scenes'),
    textFiles: both('textFiles'),
    collections: both('collections'),
    changed: a.changed + (b.changed ?? 0),
    diagnostics: [...a.diagnostics, ...(b.diagnostics ?? [])],
  };
}
