import type { ListedScene } from '../formats/scene-list/read.js';
import { ensureAsset, findAsset, SCENE_KIND } from './contents/assets.js';
import { type NoteOutcome, recordNoteChanges, unknownSubject } from './changes/notes.js';
import { choiceOf, type GameChoice } from './contents/collection-names.js';
import { ensureCollection } from './contents/collections.js';
import type { Db } from './db/store.js';
import { markNamesStale, reindexStale } from './history/indexing/refresh.js';
import { namesNear } from './contents/look-ups/near-names.js';
import { layersOf } from './contents/overlay.js';
import { realNameOf, SAN_ANDREAS_SCENES, stockMissionOf } from './contents/seed.js';
import { insertRows } from './db/sql/insert-rows.js';

export interface ListOutcome {
  assetIds: number[];
  /** Those that are new, or got another description or mission. */
  changedIds: Set<number>;
  /** Scenes whose description or mission stayed, though the list has another. */
  kept: string[];
  /** For each new name that is a slip away from a known one. */
  doubts: string[];
}

const FIELDS = { description: 'SCENE_DESCRIPTION', mission: 'SCENE_MISSION' } as const;
const MOST_DOUBTS = 100;

/**
 * Makes a file-less scene of each new name. The list fills blanks that nobody cleared, and replaces other text only with
 * `force`. `source` names it in the notes' history, of which the built-in list is no part.
 */
export async function storeList(
  tx: Db,
  collection: string,
  choice: GameChoice,
  listed: readonly ListedScene[],
  { force = false, source }: { force?: boolean; source?: string } = {},
): Promise<ListOutcome> {
  const { game } = choice;
  const holder = await ensureCollection(tx, collection, choice);
  const known = await tx.prisma.scene.findMany({
    where: { collectionName: { in: layersOf(holder) } },
    select: { name: true, gameMission: true },
  });
  const gameMissions = new Map(known.map(({ name, gameMission }) => [name, gameMission]));
  const cleared = await tx.prisma.noteChange.findMany({ where: { scope: game, after: null } });
  const history: NoteOutcome[] = [];
  const notes = new Map(
    (await tx.prisma.sceneNote.findMany({ where: { game } })).map((note) => [note.name, note]),
  );
  const outcome: ListOutcome = { assetIds: [], changedIds: new Set(), kept: [], doubts: [] };

  const relisted: number[] = [];
  const changed = listed.flatMap((scene) => {
    const name = realNameOf(game, scene.name);
    const existing = findAsset(tx, collection, SCENE_KIND, name);
    const { id } = existing ?? ensureAsset(tx, collection, SCENE_KIND, name);
    outcome.assetIds.push(id);
    if (existing?.deleted && existing.revision === 0) relisted.push(id);
    const old = notes.get(name);
    if (
      source &&
      !gameMissions.has(name) &&
      outcome.doubts.length < MOST_DOUBTS &&
      namesNear(name, [...gameMissions.keys()]).length > 0
    )
      outcome.doubts.push(unknownSubject(collection, 'scene', name, gameMissions.keys()));
    // An exported list shows the game's own title, which must not come back as the user's.
    const isGames =
      !old?.mission && scene.mission === (gameMissions.get(name) ?? stockMissionOf(game, name)?.title);
    const given = { ...scene, mission: isGames ? null : scene.mission };
    const merged = (column: keyof typeof FIELDS): string | null => {
      const [field, before] = [FIELDS[column], old?.[column] ?? null];
      const isBlank =
        before === null && !cleared.some((change) => change.field === field && change.subject === name);
      const after = force || isBlank ? (given[column] ?? before) : before;
      if (after !== before) history.push({ field, subject: name, before, after });
      return after;
    };
    const note = { game, name, description: merged('description'), mission: merged('mission') };
    if (
      (scene.description ?? note.description) !== note.description ||
      (given.mission ?? note.mission) !== note.mission
    ) {
      outcome.kept.push(name);
    }
    const isSame = old?.description === note.description && old.mission === note.mission;
    if (!existing || !isSame) outcome.changedIds.add(id);
    return isSame ? [] : [note];
  });

  insertRows(tx.sql, 'SceneNote', changed, 'REPLACE');
  if (source) recordNoteChanges(tx, game, history, source);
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
  await storeList(tx, choice.gameCollection, choice, scenes);
  await reindexStale(tx, scenes.length);
}
