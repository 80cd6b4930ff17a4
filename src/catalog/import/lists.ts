import { choiceOf } from '../../core/collection-names.js';
import type { ListedScene } from '../../formats/scene-list/read.js';
import { findAsset, SCENE_KIND } from '../contents/assets.js';
import { requireGame, type Collection } from '../contents/collections.js';
import { namesNear, unknownSubject } from '../contents/look-ups/near-names.js';
import { noteOf, sceneNoteOf } from '../contents/look-ups/notes.js';
import { findScenes } from '../contents/look-ups/scenes.js';
import { layersOf } from '../contents/overlay.js';
import { realNameOf, SAN_ANDREAS_SCENES, stockMissionOf } from '../contents/seed.js';
import type { Db } from '../db/store.js';
import { reindexStale } from '../history/indexing/refresh.js';
import { ensureCollection } from '../history/new-collections.js';
import { ensureAsset } from '../history/revisions.js';
import type { Tx } from '../history/transact.js';
import { setValue, writeValue, type Field } from '../history/values.js';
import type { ImportRun } from './import-run.js';
import type { PlannedList } from './plan.js';

export interface ListOutcome {
  assetIds: number[];
  /** The names that are new, or got another description or mission. */
  changed: Set<string>;
  /** Scenes whose description or mission stayed, though the list has another. */
  kept: string[];
  /** For each new name that is a slip away from a known one. */
  doubts: string[];
}

const FIELDS = { description: 'SCENE_DESCRIPTION', mission: 'SCENE_MISSION' } as const;
const MOST_DOUBTS = 100;

/** Makes a file-less scene of each new name. The list fills blanks that nobody cleared, and replaces other text only with `force`. */
export function storeList(
  tx: Tx,
  collection: Collection,
  listed: readonly ListedScene[],
  force = false,
): ListOutcome {
  const game = requireGame(collection);
  const known = layersOf(collection).flatMap((layer) => findScenes(tx, [{ collection: layer }]));
  const gameMissions = new Map(known.map(({ name, gameMission }) => [name, gameMission]));
  const outcome: ListOutcome = { assetIds: [], changed: new Set(), kept: [], doubts: [] };

  for (const scene of listed) {
    const name = realNameOf(game, scene.name);
    const set = (field: Field, value: string): void =>
      void (setValue(tx, collection, field, name, value) && outcome.changed.add(name));
    if (
      !gameMissions.has(name) &&
      outcome.doubts.length < MOST_DOUBTS &&
      namesNear(name, [...gameMissions.keys()]).length > 0
    )
      outcome.doubts.push(unknownSubject(collection.name, 'scene', name, gameMissions.keys()));
    if (!sceneNoteOf(tx, collection, name) || (collection.base && !gameMissions.has(name)))
      set('LISTED', 'listed');
    if (!findAsset(tx, collection.name, SCENE_KIND, name)?.revision) set('ENTRY', 'listed');
    outcome.assetIds.push(ensureAsset(tx, collection.name, SCENE_KIND, name).id);

    for (const column of ['description', 'mission'] as const) {
      const [given, old] = [scene[column], noteOf(tx, collection, FIELDS[column], name)];
      // An exported list shows the game's own title, which must not come back as the user's.
      const isGames =
        column === 'mission' &&
        !old &&
        given === (gameMissions.get(name) ?? stockMissionOf(game, name)?.title);
      if (!given || given === old || isGames) continue;
      if (force || old === undefined) set(FIELDS[column], given);
      else if (outcome.kept.at(-1) !== name) outcome.kept.push(name);
    }
  }
  return outcome;
}

export function importList(run: ImportRun, list: PlannedList): void {
  const { destination, scenes, source } = list;
  const collection = ensureCollection(run.tx, destination.collection, destination);
  const { assetIds, changed, kept, doubts } = storeList(run.tx, collection, scenes, run.options.force);
  run.collections.add(collection.name);
  if (source.explicit) run.understood.add(source);
  for (const id of assetIds) if (!run.assets.has(id)) run.assets.set(id, new Map());
  for (const name of changed) run.changedIds.add(`${collection.name}/${name}`);
  for (const diagnostic of list.diagnostics) run.diagnostics.push({ ...diagnostic, file: source.label });
  for (const doubt of doubts)
    run.warn(
      source.label,
      'UNKNOWN_NAME',
      `${doubt} It was added as a scene with no files. If that is a mistake, take it out with "cutscenes remove".`,
    );
  const message = `${kept.length} of its scenes, such as "${kept[0]}", already have another description or mission, so those were kept.`;
  if (kept.length > 0) run.warn(source.label, 'DESCRIPTION_KEPT', message);
}

/** The built-in list is no part of the history. */
export function addSanAndreasList(tx: Db): void {
  const choice = choiceOf('SAN_ANDREAS');
  const collection = ensureCollection(tx, choice.gameCollection, choice);
  for (const { name, description } of SAN_ANDREAS_SCENES) {
    writeValue(tx, collection, 'LISTED', name, 'listed');
    writeValue(tx, collection, 'ENTRY', name, 'listed');
    if (description && noteOf(tx, collection, 'SCENE_DESCRIPTION', name) === undefined)
      writeValue(tx, collection, 'SCENE_DESCRIPTION', name, description);
  }
  reindexStale(tx, SAN_ANDREAS_SCENES.length);
}
