import type { Game } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import type { Collection } from '../../../generated/prisma/client.js';
import { filesHeldUnderNames } from '../../db/sql/assets.js';
import { scenesQuoting } from '../../db/sql/indexing.js';
import { MISSION, ownedScenes, sceneCountWhere, scenesWhere } from '../../db/sql/scenes.js';
import { AMONG, type Condition } from '../../db/sql/statement.js';
import type { Db } from '../../db/store.js';
import { SCENE_KIND } from '../assets.js';
import { findCollection } from '../collections.js';
import { idOf, parseId, sceneNamesFor } from '../ids.js';
import { layersOf, overlayOf } from '../overlay.js';
import { SCENE_ALIASES } from '../seed.js';
import { ownNotesOf, type NoteField } from './notes.js';
import type { PageRequest } from './page.js';

export type SceneRow = ReturnType<typeof scenesWhere>[number] & {
  /** It is the game's scene, seen from the mod that `id` and `collectionName` name. */
  isInherited?: boolean;
};

export interface SceneFilter {
  game?: Game | null;
  collection?: string | null;
  nameContains?: string | null;
  model?: string | null;
  animation?: string | null;
  textKey?: string | null;
  flag?: string | null;
  mission?: string | null;
  hasFiles?: boolean | null;
  /** With a mod as `collection`: also the scenes that it takes from its game. */
  inherited?: boolean | null;
}

/** What a list of scenes can hang from. */
export type SceneOwner = keyof typeof ownedScenes;

const ALL: PageRequest = { limit: -1 };

function nameCondition(text: string): Condition {
  const realNames = [...SCENE_ALIASES].flatMap(([alias, real]) => (alias.includes(text) ? [real] : []));
  return [`instr(scene.name, ?) OR scene.name ${AMONG}`, text, realNames];
}

function animationCondition(name: string): Condition {
  const played = 'SELECT sceneId FROM CastAnimation WHERE lowerName = ? OR lowerFaceName = ?';
  return [
    `scene.assetId IN (${played} UNION SELECT fileId FROM AnimationSet WHERE lowerName = ?)`,
    name,
    name,
    name,
  ];
}

function conditionsOf(filter: SceneFilter): (Condition | false)[] {
  const { game, collection, nameContains, model, animation, textKey, flag, mission, hasFiles } = filter;
  const having = (table: string, column: string, value: string): Condition => [
    `scene.assetId IN (SELECT sceneId FROM ${table} WHERE ${column} = ?)`,
    value,
  ];
  return [
    game != null && ['scene.game = ?', game],
    collection != null && ['scene.collectionName = ?', collection.toLowerCase()],
    nameContains != null && nameCondition(nameContains.toLowerCase()),
    model != null && having('CastMember', 'modelName', model.toLowerCase()),
    animation != null && animationCondition(animation.toLowerCase()),
    textKey != null && having('Subtitle', 'lowerKey', textKey.toLowerCase()),
    flag != null && having('PartFlag', 'flag', flag),
    mission != null && [`${MISSION} = ? COLLATE NOCASE`, mission.trim()],
    hasFiles != null && [hasFiles ? 'scene.revision > 0' : 'scene.revision = 0'],
  ];
}

const following = ({ after }: PageRequest): Condition | false =>
  after !== undefined && ['scene.id > ?', after];

/** Scenes that pass every filter, in order of id. */
export function findScenes(db: Db, filters: SceneFilter[], page = ALL): SceneRow[] {
  return scenesWhere(db, [...filters.flatMap(conditionsOf), following(page)], { after: [page.limit] });
}

export function countScenes(db: Db, filter: SceneFilter): number {
  return sceneCountWhere(db, conditionsOf(filter))[0]?.count ?? 0;
}

/** The game's scenes that show through a mod, under the mod's ids. */
function inheritedScenes(db: Db, mod: Collection, filter: SceneFilter, name?: string): SceneRow[] {
  if (!mod.base) return [];
  const files = [
    ...overlayOf(db, layersOf(mod), SCENE_KIND, name === undefined ? undefined : [name]).values(),
  ];
  const own = new Set(
    files.flatMap(({ collection, assetName }) => (collection === mod.name ? [assetName] : [])),
  );
  const showing = files.flatMap(({ assetId, assetName }) => (own.has(assetName) ? [] : [assetId]));
  const conditions = conditionsOf({ ...filter, collection: mod.base });
  const notes = ownNotesOf(db, mod);
  return scenesWhere(db, [...conditions, [`scene.assetId ${AMONG}`, showing]], { after: [-1] }).map(
    (scene) => {
      const noted = (field: NoteField, games: string | null): string | null =>
        (notes.get(`${field} ${scene.name}`) ?? games) || null;
      const ownMission = noted('SCENE_MISSION', scene.ownMission);
      return {
        ...scene,
        id: idOf({ collectionName: mod.name, name: scene.name }),
        collectionName: mod.name,
        description: noted('SCENE_DESCRIPTION', scene.description),
        ownMission,
        mission: ownMission ?? scene.gameMission,
        isInherited: true,
      };
    },
  );
}

/** Every scene that passes the filter in a collection, as the game would have it with that mod installed. */
export function scenesWithInherited(db: Db, collection: Collection, filter: SceneFilter = {}): SceneRow[] {
  const own = findScenes(db, [filter, { collection: collection.name }]);
  const scenes = new Map(
    [...own, ...inheritedScenes(db, collection, filter)].map((scene) => [scene.id, scene]),
  );
  return [...scenes.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The scene with this id or, failing that, the one that its mod inherits. */
export function sceneEvenInherited(db: Db, id: string): SceneRow | null {
  const [own = null] = scenesById(db, [id]);
  if (own?.revision) return own;
  const { collection, name } = parseId(id);
  const mod = findCollection(db, collection);
  return (mod && sceneNamesFor(name).flatMap((real) => inheritedScenes(db, mod, {}, real))[0]) ?? own;
}

/** One page for each owner, in one statement. */
export function findScenesOf(
  db: Db,
  kind: SceneOwner,
  owners: readonly string[],
  filter: SceneFilter,
  page: PageRequest,
): SceneRow[][] {
  if (owners.length === 1) return [findScenes(db, [filter, { [kind]: owners[0] }], page)];
  const own = { before: [owners], after: [page.limit] };
  const rows = ownedScenes[kind].pages(db, [...conditionsOf(filter), following(page)], own);
  const pages = new Map(groupBy(rows, ({ owner }) => owner));
  return owners.map((owner) => pages.get(owner) ?? []);
}

export function countScenesOf(
  db: Db,
  kind: SceneOwner,
  owners: readonly string[],
  filter: SceneFilter,
): number[] {
  const rows = ownedScenes[kind].counts(db, conditionsOf(filter), { before: [owners] });
  const counts = new Map(rows.map(({ owner, count }) => [owner, count]));
  return owners.map((owner) => counts.get(owner) ?? 0);
}

export function scenesByAssetId(db: Db, assetIds: readonly number[]): SceneRow[] {
  return scenesWhere(db, [[`scene.assetId ${AMONG}`, assetIds]], { after: [-1] });
}

/** In the order asked for, with null for an id that finds nothing. */
export function scenesById(db: Db, ids: readonly string[]): (SceneRow | null)[] {
  const spellings = ids
    .map(parseId)
    .map(({ collection, name }) => sceneNamesFor(name).map((real) => `${collection}/${real}`));
  const rows = scenesWhere(db, [[`scene.id ${AMONG}`, spellings.flat()]], { after: [-1] });
  const byId = new Map(rows.map((row) => [row.id, row]));
  return spellings.map((own) => own.map((id) => byId.get(id)).find(Boolean) ?? null);
}

/** The names of the scenes that show a key, as a collection plays them. */
export function scenesShowing(db: Db, collection: Collection, key: string): string[] {
  const quoting = scenesQuoting(db, [key.toLowerCase()], layersOf(collection));
  const isReplaced = (name: string): boolean =>
    filesHeldUnderNames(db, [collection.name], SCENE_KIND, [name]).some(
      ({ slot, hidesGame }) => slot !== null || hidesGame,
    );
  return quoting.flatMap(({ collectionName, name }) =>
    collectionName === collection.name || !isReplaced(name) ? [name] : [],
  );
}
