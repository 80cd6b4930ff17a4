import { GAMES } from '../../../core/game.js';
import { groupBy } from '../../../core/group-by.js';
import { InputError } from '../../../core/input-error.js';
import { gxtFile } from '../../../kinds/gxt.js';
import { trackFile } from '../../../kinds/sound.js';
import { describeDifferences } from '../../../render/differences.js';
import { describeValueEdit } from '../../../render/value-edits.js';
import type { Difference } from '../../../scenes/compare/difference.js';
import { textsHeldBy } from '../../db/sql/assets.js';
import {
  changesOfCollectionWhere,
  changesWhere,
  collectionsOfChanges,
  differencesOfRevision,
  latestChangesOfAsset,
  latestEditsOfKey,
  revisionsOfChanges,
  valueEditsWhere,
} from '../../db/sql/history.js';
import { castOfScenes, subtitlesOfScenes } from '../../db/sql/scenes.js';
import { AMONG, type Condition } from '../../db/sql/statement.js';
import type { Db } from '../../db/store.js';
import { findAsset, SCENE_KIND, type RevisionKey } from '../assets.js';
import { formerNameOf, requireCollection, type Collection } from '../collections.js';
import { idOf } from '../ids.js';
import { splitModPath } from '../mod-paths.js';
import { layersOf } from '../overlay.js';
import { trackNamesOf } from '../sound/tracks.js';
import { parseDifferences } from '../text/stored-differences.js';
import { NOTE_FIELDS, scopeOf } from './notes.js';
import { scenesById } from './scenes.js';

export type Change = ReturnType<typeof changesWhere>[number];

export interface ChangeFilter {
  collection?: string | null;
  /** With a collection: only the changes to this scene of it, to its words, its track and its notes. */
  scene?: string | null;
  /** Only those with a higher number. */
  since?: number | null;
  /** Only those with a lower number. */
  before?: number | null;
}

/** What a change did to one scene or file, or to the notes and settings of a collection. */
export interface Changed {
  id: string;
  changes: string[];
}

const EVER = Number.MAX_SAFE_INTEGER;

export function changesNumbered(db: Db, numbers: readonly number[]): Change[] {
  return changesWhere(db, [[`number ${AMONG}`, numbers]], { after: [-1] });
}

/** The latest revisions of a collection's texts that edit one of these keys, newest first. */
function revisionsEditing(
  db: Db,
  collection: string,
  keys: readonly string[],
  before: number,
  limit: number,
): (RevisionKey & { changeNumber: number; language: string })[] {
  return textsHeldBy(db, [collection])
    .flatMap(({ assetId, language }) => {
      const edits = keys.flatMap((key) => latestEditsOfKey(db, key, assetId, before, limit));
      return Array.from(new Map(edits.map((edit) => [edit.number, edit])).values(), (edit) => ({
        ...edit,
        assetId,
        language,
      }));
    })
    .sort((a, b) => b.changeNumber - a.changeNumber)
    .slice(0, limit < 0 ? undefined : limit);
}

function assetIdsOfScene(db: Db, collection: Collection, name: string): number[] {
  const ids = layersOf(collection).map((layer) => `${layer}/${name}`);
  return scenesById(db, ids).flatMap((scene) => scene?.assetId ?? []);
}

/** In upper case: those that a scene shows in a collection, and in its game. */
export function keysOfScene(db: Db, collection: Collection, name: string): string[] {
  const subtitles = subtitlesOfScenes(db, assetIdsOfScene(db, collection, name));
  return [...new Set(subtitles.map(({ key }) => key.toUpperCase()))];
}

function numbersAbout(
  db: Db,
  collection: Collection,
  scene: string,
  before: number,
  limit: number,
): number[] {
  const tracks = collection.game ? trackNamesOf(collection.game, scene) : [];
  const assets = [
    findAsset(db, collection.name, SCENE_KIND, scene),
    ...tracks.map((name) => findAsset(db, collection.name, trackFile.assetKind, name)),
  ];
  const keys = keysOfScene(db, collection, scene);
  const models = castOfScenes(db, assetIdsOfScene(db, collection, scene)).map(({ modelName }) => modelName);
  const noted: Condition = [
    `scope ${AMONG} AND field ${AMONG} AND subject ${AMONG} AND changeNumber < ?`,
    NOTE_FIELDS.map((field) => scopeOf(collection, field)),
    NOTE_FIELDS,
    [scene, ...models, ...keys.map((key) => key.toLowerCase())],
    before,
  ];
  return [
    ...assets.flatMap((asset) => (asset ? latestChangesOfAsset(db, asset.id, before, limit) : [])),
    ...revisionsEditing(db, collection.name, keys, before, limit),
    ...valueEditsWhere(db, [noted], { after: [limit] }),
  ].map(({ changeNumber }) => changeNumber);
}

/** Newest first. A limit of -1 is none. */
export function findChanges(
  db: Db,
  { collection: name, scene, since, before }: ChangeFilter,
  limit: number,
): Change[] {
  const range = [since ?? 0, before ?? EVER] as const;
  if (name == null) {
    if (scene != null)
      throw new InputError('INVALID_VALUE', 'Say which game or mod the scene is in.', {
        field: ['collection'],
      });
    return changesWhere(db, [['number > ? AND number < ?', ...range]], { after: [limit] });
  }
  const collection = requireCollection(db, name);
  return changesOfCollectionWhere(
    db,
    [
      ['changeNumber > ? AND changeNumber < ?', ...range],
      scene != null && [
        `changeNumber ${AMONG}`,
        numbersAbout(db, collection, scene.toLowerCase(), range[1], limit),
      ],
    ],
    { before: [collection.name], after: [limit] },
  );
}

export function differencesOf(db: Db, { assetId, number }: RevisionKey): Difference[] {
  return parseDifferences(db, assetId, differencesOfRevision(db, assetId, number)[0]?.differences ?? '[]');
}

/** Such as "fix/intro1a", "fix/american.gxt" or "fix/readme.txt". */
export function idOfAsset(collectionName: string, kind: string, name: string): string {
  return idOf({
    collectionName: formerNameOf(collectionName),
    name: kind === gxtFile.assetKind ? `${name}.gxt` : splitModPath(name).below,
  });
}

/** The ids of the scenes and files that a change gave a revision, and of the collections that it removed or restored. */
export function subjectsOfChanges(
  db: Db,
  numbers: readonly number[],
): { changeNumber: number; id: string }[] {
  const presences = valueEditsWhere(
    db,
    [[`changeNumber ${AMONG} AND +field = 'COLLECTION' AND subject = ''`, numbers]],
    { after: [-1] },
  );
  return [
    ...revisionsOfChanges(db, numbers).map(({ changeNumber, collectionName, assetKind, name }) => ({
      changeNumber,
      id: idOfAsset(collectionName, assetKind, name),
    })),
    ...presences.map(({ changeNumber, scope }) => ({ changeNumber, id: formerNameOf(scope) })),
  ];
}

export function valueEditsOf(db: Db, number: number): ReturnType<typeof valueEditsWhere> {
  return valueEditsWhere(db, [['changeNumber = ?', number]], { after: [-1] }).reverse();
}

/** All that a change did, in words. */
export function changedBy(db: Db, number: number): Changed[] {
  const files = revisionsOfChanges(db, [number]).map((revision) => ({
    id: idOfAsset(revision.collectionName, revision.assetKind, revision.name),
    changes: describeDifferences(differencesOf(db, revision)),
  }));
  const [{ collectionName: first = '' } = {}] = collectionsOfChanges(db, [number]);
  const values = groupBy(valueEditsOf(db, number), ({ scope }) =>
    Object.hasOwn(GAMES, scope) ? first : scope,
  ).map(([name, edits]) => ({
    id: formerNameOf(name),
    changes: [...new Set(edits.flatMap(describeValueEdit))],
  }));
  return [...files, ...values.filter(({ changes }) => changes.length > 0)];
}

export interface WordChange {
  language: string;
  revision: number;
  createdAt: string;
  summary: string;
  changes: string[];
}

/** What the latest revisions of a collection's texts did to these keys, which are in upper case. Newest first. */
export function wordChangesOf(
  db: Db,
  collection: string,
  keys: readonly string[],
  limit: number,
): WordChange[] {
  return revisionsEditing(db, collection, keys, EVER, limit).flatMap(({ assetId, number, language }) =>
    differencesOfRevision(db, assetId, number).map(({ differences, summary, createdAt }) => {
      const own = parseDifferences(db, assetId, differences).filter(
        (difference) => 'key' in difference && keys.includes(difference.key ?? ''),
      );
      return { language, revision: number, createdAt, summary, changes: describeDifferences(own) };
    }),
  );
}
