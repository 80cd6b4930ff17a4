import type { ListedScene } from '../formats/scene-list/read.js';
import { ensureAsset, findAsset, SCENE_KIND } from './assets.js';
import { choiceOf, type GameChoice } from './collection-names.js';
import { ensureCollection } from './collections.js';
import type { Db } from './database/store.js';
import { markNamesStale, reindexStale } from './indexing/refresh.js';
import { SAN_ANDREAS_SCENES, SCENE_ALIASES } from './seed.js';
import { insertRows } from './sql/insert-rows.js';

export interface ListOutcome {
  assetIds: number[];
  /** Those that are new, or got another description or mission. */
  changedIds: Set<number>;
  /** Scenes whose description or mission stayed, though the list has another. */
  kept: string[];
}

/** Makes a file-less scene of each new name. The list fills blanks, and replaces other text only with `force`. */
export async function storeList(
  tx: Db,
  collection: string,
  choice: GameChoice,
  listed: readonly ListedScene[],
  force: boolean,
): Promise<ListOutcome> {
  const { game } = choice;
  await ensureCollection(tx, collection, choice);
  const notes = new Map(
    (await tx.prisma.sceneNote.findMany({ where: { game } })).map((note) => [note.name, note]),
  );
  const outcome: ListOutcome = { assetIds: [], changedIds: new Set(), kept: [] };

  const relisted: number[] = [];
  const changed = listed.flatMap((scene) => {
    const name = (game === 'SAN_ANDREAS' && SCENE_ALIASES.get(scene.name)) || scene.name;
    const existing = findAsset(tx, collection, SCENE_KIND, name);
    const { id } = existing ?? ensureAsset(tx, collection, SCENE_KIND, name);
    outcome.assetIds.push(id);
    if (existing?.deleted && existing.revision === 0) relisted.push(id);
    const old = notes.get(name);
    const merged = (field: 'description' | 'mission'): string | null =>
      (force ? (scene[field] ?? old?.[field]) : (old?.[field] ?? scene[field])) ?? null;
    const note = { game, name, description: merged('description'), mission: merged('mission') };
    if (
      (scene.description ?? note.description) !== note.description ||
      (scene.mission ?? note.mission) !== note.mission
    ) {
      outcome.kept.push(name);
    }
    const isSame = old?.description === note.description && old.mission === note.mission;
    if (!existing || !isSame) outcome.changedIds.add(id);
    return isSame ? [] : [note];
  });

  insertRows(tx.sql, 'SceneNote', changed, 'REPLACE');
  await tx.prisma.asset.updateMany({
    where: { id: { in: relisted } },
    data: { deleted: false, indexVersion: 0 },
  });
  for (const id of relisted) outcome.changedIds.add(id);
  await markNamesStale(
    tx,
    game,
    changed.map((note) => note.name),
  );
  return outcome;
}

export async function addSanAndreasList(tx: Db): Promise<void> {
  const choice = choiceOf('SAN_ANDREAS');
  const scenes = SAN_ANDREAS_SCENES.map(({ name, description = null }) => ({
    name,
    description,
    mission: null,
  }));
  await storeList(tx, choice.home, choice, scenes, false);
  await reindexStale(tx, scenes.length);
}
