import { groupBy } from '../../../core/group-by.js';
import type {
  CameraKey,
  CastAnimation,
  Collection,
  Part,
  PartFlag,
  Section,
  SubtitleText,
} from '../../../generated/prisma/client.js';
import { isTextFile } from '../../../scenes/scene-file.js';
import { hasScriptLines } from '../../../scenes/script-lines/lines.js';
import { subtitlesOf } from '../../../scenes/subtitles.js';
import { subtitlesOfScenes, tablesOfParts, type castOfScenes } from '../../db/sql/scenes.js';
import type { Db } from '../../db/store.js';
import { openIn } from '../laid-over.js';
import { gameFilesOfScene } from '../overlay.js';
import { mainScriptOf, scriptsOf } from '../scripts.js';
import { scenesByAssetId } from './scenes.js';

export type { CastAnimation, Part, Section, SubtitleText };
export type CastRow = ReturnType<typeof castOfScenes>[number];
export type SubtitleRow = ReturnType<typeof subtitlesOfScenes>[number];

/** Gives the rows of many scenes in one statement, each scene's in file order. */
export type SceneContents<Row> = (db: Db, sceneIds: number[]) => Row[] | Promise<Row[]>;

const inOrder = (sceneIds: number[]) => ({
  where: { sceneId: { in: sceneIds } },
  orderBy: { index: 'asc' as const },
});

export const partsOfScenes: SceneContents<Part> = ({ prisma }, ids) => prisma.part.findMany(inOrder(ids));
export const sectionsOfScenes: SceneContents<Section> = ({ prisma }, ids) =>
  prisma.section.findMany(inOrder(ids));
export const flagsOfScenes: SceneContents<PartFlag> = ({ prisma }, ids) =>
  prisma.partFlag.findMany(inOrder(ids));
export const cameraKeysOfScenes: SceneContents<CameraKey> = ({ prisma }, ids) =>
  prisma.cameraKey.findMany(inOrder(ids));

export interface KeyedSubtitle extends SubtitleRow {
  /** The table that its part names. */
  table: string | null;
  scriptTables?: readonly string[];
}

/** The index has the game's lines. Where a script shows them, a mod's own may show others in the scenes that it inherits. */
function withOwnScript(
  db: Db,
  mod: Collection,
  scenes: ReturnType<typeof scenesByAssetId>,
  rows: SubtitleRow[],
): SubtitleRow[] {
  const inherited = scenes.filter((scene) => hasScriptLines(scene) && scene.collectionName !== mod.name);
  if (inherited.length === 0 || mainScriptOf(db, mod)?.file.collection !== mod.name) return rows;
  const own = inherited.flatMap(({ assetId: sceneId, name }) =>
    subtitlesOf(openIn(db, mod, name, gameFilesOfScene(db, mod, name).filter(isTextFile))).map((line) => ({
      ...line,
      sceneId,
    })),
  );
  return [...rows.filter(({ sceneId }) => inherited.every(({ assetId }) => assetId !== sceneId)), ...own];
}

/** Each scene's subtitles, with what is needed to find their words in a collection that holds or inherits it. */
export function keyedSubtitlesOf(
  db: Db,
  sceneIds: number[],
  collection: Collection,
): Map<number, KeyedSubtitle[]> {
  const scripts = scriptsOf(db, collection);
  const scenes = scripts.size > 0 ? scenesByAssetId(db, sceneIds) : [];
  const scripted = new Map(scenes.map(({ assetId, name }) => [assetId, scripts.get(name)?.tables]));
  const parts = tablesOfParts(db, sceneIds);
  const tables = new Map(
    parts.map(({ sceneId, index, missionTextName }) => [`${sceneId} ${index}`, missionTextName]),
  );
  const subtitles = withOwnScript(db, collection, scenes, subtitlesOfScenes(db, sceneIds)).map((row) => ({
    ...row,
    scriptTables: scripted.get(row.sceneId),
    table: tables.get(`${row.sceneId} ${row.part}`) ?? null,
  }));
  return new Map(groupBy(subtitles, ({ sceneId }) => sceneId));
}

/** A subtitle's times as they are written out. A file that gives them back has not changed them. */
export function writtenTimes({ sceneTimeMs, durationMs }: Pick<SubtitleRow, 'sceneTimeMs' | 'durationMs'>): {
  startMs: number;
  durationMs: number;
} {
  return { startMs: Math.max(0, Math.round(sceneTimeMs)), durationMs: Math.max(0, durationMs) };
}
