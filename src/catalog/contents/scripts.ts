import { LRUCache } from 'lru-cache';
import type { Diagnostic } from '../../core/diagnostic.js';
import { GAMES, isClassic } from '../../core/game.js';
import { groupBy } from '../../core/group-by.js';
import type { SceneLoad, Script } from '../../formats/scm/read.js';
import type { Zone } from '../../formats/zon/read.js';
import type { Collection } from '../../generated/prisma/client.js';
import type { StandaloneKind } from '../../kinds/kind.js';
import { cleoScript, mainScript, scriptArchive, streamedScript } from '../../kinds/scripts.js';
import { zoneFile } from '../../kinds/zones.js';
import { sceneScriptOf, type SceneScript } from '../../scenes/script.js';
import { readBlob } from '../db/blobs.js';
import { scenesWhere } from '../db/sql/scenes.js';
import { AMONG } from '../db/sql/statement.js';
import type { Db } from '../db/store.js';
import { SCENE_KIND } from './assets.js';
import { filesByScene, layersOf, overlayOf, type HeldFile } from './overlay.js';

/** What a collection's scripts say, by the name of each scene that they load. */
export type Scripts = ReadonlyMap<string, SceneScript>;

// By hash of content, so that an entry can never be stale.
const documents = new LRUCache<string, object>({ max: 256 });

/** The files of one kind that a collection holds, a mod's own first. */
function documentsOf<Document extends object>(
  db: Db,
  collection: Collection,
  kind: StandaloneKind<Document>,
  only?: string[],
): { file: HeldFile; document: Document }[] {
  const { game, name } = collection;
  return [...overlayOf(db, layersOf(collection), kind.assetKind, only).values()]
    .sort((a, b) => Number(b.collection === name) - Number(a.collection === name))
    .map((file) => {
      const key = `${kind.assetKind} ${game} ${file.assetName} ${file.sha256}`;
      const document =
        (documents.get(key) as Document | undefined) ??
        kind.read(readBlob(db.sql, file.sha256), { assetName: file.assetName, game });
      documents.set(key, document);
      return { file, document };
    });
}

function streamedLoadsOf(db: Db, collection: Collection): SceneLoad[] {
  const [archive] = documentsOf(db, collection, scriptArchive);
  // A loose script takes the place of its entry, unless the mod brings a whole archive over it.
  const loose = documentsOf(db, collection, streamedScript).filter(
    ({ file }) => file.collection === collection.name || archive?.file.collection !== collection.name,
  );
  const packed =
    archive?.document.loads.filter(({ entry }) => loose.every(({ file }) => file.slot !== entry)) ?? [];
  return [...packed, ...loose.flatMap(({ document }) => document.loads)];
}

export function mainScriptOf(
  db: Db,
  collection: Collection,
): { file: HeldFile; document: Script } | undefined {
  return documentsOf(db, collection, mainScript)[0];
}

export function scriptsOf(db: Db, collection: Collection): Scripts {
  if (!collection.game || !isClassic(collection.game)) return new Map();
  const main = mainScriptOf(db, collection)?.document;
  const loads = [
    ...(main?.loads ?? []),
    ...(GAMES[collection.game].scripts?.areStreamed ? streamedLoadsOf(db, collection) : []),
    ...documentsOf(db, collection, cleoScript).flatMap(({ document }) => document.loads),
  ];
  const modelNames = new Map<number, string>();
  return new Map(
    groupBy(loads, ({ scene }) => scene).map(([name, own]) => [
      name,
      sceneScriptOf(own, modelNames, main?.waits?.get(name)),
    ]),
  );
}

export function zonesOf(db: Db, collection: Collection): Zone[] {
  return documentsOf(db, collection, zoneFile).flatMap(({ document }) => document.zones);
}

/** The names that a collection's scripts load, and that none of its scenes has. */
export function unresolvedScenesOf(db: Db, collection: Collection): string[] {
  const names = [...scriptsOf(db, collection).keys()];
  if (names.length === 0) return [];
  const layers = layersOf(collection);
  const showing = filesByScene(overlayOf(db, layers, SCENE_KIND));
  const scenes = scenesWhere(db, [[`scene.collectionName ${AMONG}`, layers]], { after: [-1] });
  const known = new Set(
    scenes.flatMap(({ name, revision }) => (revision === 0 || showing.has(name) ? [name] : [])),
  );
  return names.filter((name) => !known.has(name));
}

/** For a scene that has just left its name behind, by deletion or for another. */
export function departureWarning(
  db: Db,
  collection: Collection,
  scripts: Scripts,
  name: string,
  isRenamed: boolean,
): Diagnostic[] {
  const gameShows = overlayOf(db, layersOf(collection), SCENE_KIND, [name]).size > 0;
  return gameShows && !isRenamed ? [] : scriptWarning(scripts, name, gameShows);
}

/** For a name that a collection no longer has a scene of its own for. Empty unless a script loads it. */
export function scriptWarning(scripts: Scripts, name: string, gameShows: boolean): Diagnostic[] {
  const [load] = scripts.get(name)?.loads ?? [];
  if (!load) return [];
  const where = load.mission === null ? (load.entry ?? 'main.scm') : `mission ${load.mission} of main.scm`;
  const outcome = gameShows ? "the game's own scene will play there" : 'the game will look for it in vain';
  const message = `The script ${load.script ? `${load.script} (${where})` : `in ${where}`} loads "${name}". Until the script is changed too, ${outcome}.`;
  return [{ severity: 'WARNING', code: 'SCRIPT_LOADS_SCENE', message }];
}
